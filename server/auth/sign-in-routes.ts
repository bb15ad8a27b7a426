import { text } from "node:stream/consumers";
import { msg } from "@/core/language/text";
import { limitBody } from "../http/body-limit";
import { type Exchange, redirect, wantsPage } from "../http/exchange";
import { HttpError } from "../http/http-error";
import { takeLanguage } from "../http/language-switch";
import type { Checks, IdentityProvider } from "./identity-provider";
import { returnPath } from "./return-path";
import { type SignInView, sendSignInPage } from "./sign-in-page";
import type { Team } from "./team";

const FORM_KIB = 64;
const PENDING_SIGN_IN_MS = 10 * 60_000;

interface Visit {
  team: Team;
  exchange: Exchange;
  url: URL;
  /** The page to open after signing in. */
  next: string;
}

/** Each OIDC `state` has its own cookie, so that two tabs can sign in at once. */
const pendingCookie = (state: string) => `pending_${state.replace(/\W/g, "").slice(0, 8)}`;

function showPage({ team: { options }, exchange, next }: Visit, view: Partial<SignInView>): undefined {
  const identityProvider = options.oidc && {
    host: options.oidc.issuer.host,
    // The link uses the public URL, because the callback arrives there and needs the cookie that this link sets.
    link: new URL(`/auth/oidc?${new URLSearchParams({ next })}`, options.oidc.publicUrl).href,
  };
  sendSignInPage(exchange, { next, identityProvider, acceptsTokens: options.acceptsTokens, ...view });
}

async function offer(visit: Visit): Promise<void> {
  const { team, exchange, url, next } = visit;
  if (takeLanguage(exchange, url)) return;
  if (await team.byCookie(exchange)) redirect(exchange, next);
  else showPage(visit, { signedOut: url.searchParams.has("signed-out"), expired: team.sessions.wasStarted(exchange) });
}

async function takeToken({ team, exchange, next }: Visit): Promise<void> {
  await limitBody(exchange.request, FORM_KIB);
  const pasted = new URLSearchParams(await text(exchange.request)).get("token") ?? "";
  // A token that is copied from a terminal or a header often comes with "Bearer" or with line breaks.
  const token = pasted.replace(/^\s*Bearer\s+|\s/gi, "");
  await team.signInByToken(exchange, token);
  redirect(exchange, next);
}

async function signOut({ team, exchange }: Visit): Promise<void> {
  await team.sessions.end(exchange);
  redirect(exchange, "/auth/sign-in?signed-out");
}

async function leaveForIdentityProvider(
  { team, exchange, next }: Visit,
  identityProvider: IdentityProvider,
): Promise<void> {
  const { url, checks } = await identityProvider.begin();
  await team.cookies.write(
    exchange,
    pendingCookie(checks.expectedState),
    { checks, next },
    Date.now() + PENDING_SIGN_IN_MS,
  );
  redirect(exchange, url.href);
}

async function returnFromIdentityProvider(visit: Visit, identityProvider: IdentityProvider): Promise<void> {
  const { team, exchange, url } = visit;
  const state = url.searchParams.get("state") ?? "";
  const pending = await team.cookies.read<{ checks: Checks; next: string }>(exchange, pendingCookie(state));
  if (pending?.checks.expectedState !== state)
    throw new HttpError(
      400,
      msg("This sign-in has expired, or began in another browser."),
      msg("Start again here, with cookies allowed for this site."),
    );
  team.cookies.clear(exchange, pendingCookie(state));
  visit.next = pending.next;
  await team.attempts.make(exchange.request, async () => {
    const tokens = await identityProvider.finish(url.search, pending.checks);
    if (!(await team.verifier.viewerOf(tokens.token)))
      throw new HttpError(
        401,
        msg("The identity provider signed you in, but Karmada's control plane does not accept its token."),
        msg(
          "Karmada's apiserver must trust the same issuer and client id as Fairlead, and find its user name claim in the token.",
        ),
      );
    await team.sessions.start(exchange, tokens);
  });
  redirect(exchange, visit.next);
}

function routesOf({ identityProvider }: Team): Record<string, (visit: Visit) => Promise<void>> {
  return {
    "GET /auth/sign-in": offer,
    "HEAD /auth/sign-in": offer,
    "POST /auth/sign-in": takeToken,
    "POST /auth/sign-out": signOut,
    ...(identityProvider && {
      "GET /auth/oidc": (visit) => leaveForIdentityProvider(visit, identityProvider),
      "GET /auth/callback": (visit) => returnFromIdentityProvider(visit, identityProvider),
    }),
  };
}

/** Answers every request under /auth/. A browser sees an error on the sign-in page, where the user can try again. */
export async function answerSignIn(team: Team, exchange: Exchange, url: URL): Promise<undefined> {
  const visit = { team, exchange, url, next: returnPath(url.searchParams.get("next")) };
  try {
    const route = routesOf(team)[`${exchange.request.method} ${url.pathname}`];
    if (!route) throw new HttpError(404, msg("There is no such page."), msg("Sign in at /auth/sign-in."));
    await route(visit);
  } catch (error) {
    if (!(error instanceof HttpError) || !wantsPage(exchange)) throw error;
    showPage(visit, { httpError: error });
  }
}
