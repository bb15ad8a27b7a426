import { msg } from "@/core/language/text";
import { bearerOf, redirect, wantsPage } from "../http/exchange";
import { HttpError } from "../http/http-error";
import type { Gate } from "./gate";
import { answerSignIn } from "./sign-in-routes";
import type { Team } from "./team";
import { requireViewers } from "./viewer";

export const STREAMS_PER_USER = 32;

/** Admits the users whom the control plane authenticates, and runs each request as its user. */
export function teamGate(team: Team): Gate {
  const runAs = requireViewers();
  return {
    streamsPerUser: STREAMS_PER_USER,
    async admit(exchange, url) {
      if (url.pathname.startsWith("/auth/")) return answerSignIn(team, exchange, url);
      const bearer = bearerOf(exchange);
      const signedIn = await (bearer ? team.byToken(exchange, bearer) : team.byCookie(exchange));
      if (signedIn) {
        const { viewer, isStillGood } = signedIn;
        return { user: viewer.name, isStillGood, run: (work) => runAs(viewer, work) };
      }
      if (exchange.request.method === "GET" && wantsPage(exchange))
        return redirect(exchange, `/auth/sign-in?${new URLSearchParams({ next: url.pathname + url.search })}`);
      throw new HttpError(401, msg("You are not signed in."), msg("Sign in at /auth/sign-in."));
    },
  };
}
