import { text } from "node:stream/consumers";
import { msg } from "@/core/language/text";
import { limitBody } from "../web/body-limit";
import { type Exchange, redirect, wantsPage } from "../web/exchange";
import { Refusal } from "../web/refusal";
import type { Checks, Provider } from "./provider";
import { returnPath } from "./return-path";
import { type SignInView, sendSignInPage } from "./sign-in-page";
import type { Team } from "./team";

const FORM_KIB = 64;
const AT_PROVIDER_MS = 10 * 60_000;

interface Visit {
  team: Team;
  exchange: Exchange;
  url: URL;
  /** Where the user wants to be. */
  next: string;
}

/** One for each state, so that two tabs can sign in at once. */
const pendingCookie = (state: string) => `pending_${state.replace(/\W/g, "").slice(0, 8)}`;

function showPage({ team: { options }, exchange, next }: Visit, view: Partial<SignInView>): undefined {
  const provider = options.oidc && {
    host: options.oidc.issuer.host,
    // On the public address, as that is where the provider's answer will look for our cookie.
    link: new URL(`/auth/oidc?${new URLSearchParams({ next })}`, options.oidc.publicUrl).href,
  };
  sendSignInPage(exchange, { next, provider, acceptsTokens: options.acceptsTokens, ...view });
}

async function offer(visit: Visit): Promise<void> {
  const { team, exchange, url, next } = visit;
  if (await team.byCookie(exchange)) redirect(exchange, next);
  else showPage(visit, { signedOut: url.searchParams.has("signed-out") });
}

async function takeToken({ team, exchange, next }: Visit): Promise<void> {
  await limitBody(exchange.request, FORM_KIB);
  const pasted = new URLSearchParams(await text(exchange.request)).get("token") ?? "";
  // A token that is copied from a terminal or a header often brings these along.
  const token = pasted.replace(/^\s*Bearer\s+|\s/gi, "");
  await team.byToken(exchange, token);
  await team.sessions.start(exchange, { token });
  redirect(exchange, next);
}

async function signOut({ team, exchange }: Visit): Promise<void> {
  await team.sessions.end(exchange);
  redirect(exchange, "/auth/sign-in?signed-out");
}

async function leaveForProvider({ team, exchange, next }: Visit, provider: Provider): Promise<void> {
  const { url, checks } = await provider.begin();
  await team.cookies.write(
    exchange,
    pendingCookie(checks.expectedState),
    { checks, next },
    Date.now() + AT_PROVIDER_MS,
  );
  redirect(exchange, url.href);
}

async function returnFromProvider(visit: Visit, provider: Provider): Promise<void> {
  const { team, exchange, url } = visit;
  const state = url.searchParams.get("state") ?? "";
  const pending = await team.cookies.read<{ checks: Checks; next: string }>(exchange, pendingCookie(state));
  if (pending?.checks.expectedState !== state)
    throw new Refusal(
      400,
      msg`This sign-in has expired, or began in another browser.`,
      msg`Start again here, with cookies allowed for this site.`,
    );
  team.cookies.clear(exchange, pendingCookie(state));
  visit.next = pending.next;
  await team.attempts.make(exchange.request, async () => {
    const tokens = await provider.finish(url.search, pending.checks);
    if (!(await team.verifier.viewerOf(tokens.token)))
      throw new Refusal(
        401,
        msg`The identity provider signed you in, but Karmada's control plane does not accept its token.`,
        msg`Karmada's apiserver must trust the same issuer and client id as Fairlead, and find its user name claim in the token.`,
      );
    await team.sessions.start(exchange, tokens);
  });
  redirect(exchange, visit.next);
}

function routesOf({ provider }: Team): Record<string, (visit: Visit) => Promise<void>> {
  return {
    "GET /auth/sign-in": offer,
    "HEAD /auth/sign-in": offer,
    "POST /auth/sign-in": takeToken,
    "POST /auth/sign-out": signOut,
    ...(provider && {
      "GET /auth/oidc": (visit) => leaveForProvider(visit, provider),
      "GET /auth/callback": (visit) => returnFromProvider(visit, provider),
    }),
  };
}

/** Answers all that is under /auth/. A browser is refused on the sign-in page, where it can try again. */
export async function answerSignIn(team: Team, exchange: Exchange, url: URL): Promise<undefined> {
  const visit = { team, exchange, url, next: returnPath(url.searchParams.get("next")) };
  try {
    const route = routesOf(team)[`${exchange.request.method} ${url.pathname}`];
    if (!route) throw new Refusal(404, msg`There is no such page.`, msg`Sign in at /auth/sign-in.`);
    await route(visit);
  } catch (error) {
    if (!(error instanceof Refusal) || !wantsPage(exchange)) throw error;
    showPage(visit, { refusal: error });
  }
}
