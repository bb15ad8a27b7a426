import { createHash, timingSafeEqual } from "node:crypto";
import { msg } from "@/core/language/text";
import { bearerOf, redirect } from "../http/exchange";
import { HttpError } from "../http/http-error";
import type { Gate } from "./gate";

const digest = (text: string) => createHash("sha256").update(text).digest();
const sameSecret = (given: string | undefined, secret: string) =>
  given !== undefined && timingSafeEqual(digest(given), digest(secret));

/** Admits whoever has the console's token: in the printed link, in the cookie that the link sets, or as a bearer token. */
export const localGate = (token: string): Gate => ({
  streamsPerUser: 1000,
  async admit(exchange, url) {
    const { request, response } = exchange;
    // A browser sends a host's cookies to all its ports, and two consoles may run side by side.
    const cookieName = `fairlead_${url.port}`;
    const cookieValue = digest(`cookie ${token}`).toString("base64url");
    if (request.method === "GET" && sameSecret(url.searchParams.get("token") ?? undefined, token)) {
      url.searchParams.delete("token");
      response.setHeader("Set-Cookie", `${cookieName}=${cookieValue}; Path=/; HttpOnly; SameSite=Lax`);
      return redirect(exchange, `/${url.pathname.replace(/^\/+/, "")}${url.search}`);
    }
    const cookies = (request.headers.cookie ?? "")
      .split(/; */)
      .filter((pair) => pair.startsWith(`${cookieName}=`))
      .map((pair) => pair.slice(cookieName.length + 1));
    if (sameSecret(bearerOf(exchange), token) || cookies.some((cookie) => sameSecret(cookie, cookieValue)))
      return { user: "operator", run: (work) => work() };
    throw new HttpError(
      401,
      msg("The token is missing or wrong."),
      msg(
        "Open the link that `fairlead serve` printed in its terminal. A new one is made at each start, unless FAIRLEAD_TOKEN is set.",
      ),
    );
  },
});
