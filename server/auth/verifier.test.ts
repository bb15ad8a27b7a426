import { json } from "node:stream/consumers";
import { afterEach, expect, test, vi } from "vitest";
import { certificate, clientOf, serve } from "@/tests/support/servers";
import { Team } from "./team";
import { Verifier } from "./verifier";

const tls = await certificate("hub");

afterEach(() => vi.useRealTimers());

/** Answers as apiservers do that the lab cannot be: an old one, or one behind a proxy that changes credentials. */
async function verifierOf(answer) {
  const { cluster } = await serve(async (request, response) => {
    const [code, status] = answer(await json(request), request.headers.authorization.replace("Bearer ", ""));
    response.writeHead(code).end(JSON.stringify({ status }));
  }, tls);
  const lines = [];
  const hub = clientOf(cluster, { token: "console" });
  return Object.assign(new Verifier(hub, (line) => lines.push(line)), { lines });
}

const known = (username, groups) => [201, { userInfo: { username, groups } }];

test("a token that the control plane stops accepting is refused within a minute", async () => {
  vi.useFakeTimers({ toFake: ["performance"] });
  const tokens = new Set(["good"]);
  const verifier = await verifierOf((_, token) => (tokens.has(token) ? known("reader") : [401]));
  const viewer = await verifier.viewerOf("good");
  expect(viewer.name).toBe("reader");
  tokens.clear();
  expect(await verifier.viewerOf("good")).toBe(viewer);
  vi.advanceTimersByTime(30_001);
  expect(await verifier.viewerOf("good")).toBeUndefined();
});

test.each([403, 404])("where a SelfSubjectReview gets %i, a TokenReview decides", async (code) => {
  const verifier = await verifierOf(({ kind, spec }, token) =>
    kind === "TokenReview" && token === "console"
      ? [201, { authenticated: spec.token === "good", user: { username: "reader" } }]
      : [code],
  );
  expect([(await verifier.viewerOf("good")).name, await verifier.viewerOf("bad")]).toEqual(["reader", undefined]);
});

test.each([[known("system:anonymous")], [known("visitor", ["system:unauthenticated"])], [known("")]])(
  "nobody's token is refused: %j",
  async (answer) => expect(await (await verifierOf(() => answer)).viewerOf("any")).toBeUndefined(),
);

test.each([
  [[403], "needs the right to create tokenreviews"],
  [known("admin"), "accepts a made-up token"],
])("a control plane that always answers %j lets nobody in, and the log says why once", async (answer, cause) => {
  const verifier = await verifierOf(() => answer);
  for (const token of ["first-secret", "second-secret"])
    await expect(verifier.viewerOf(token)).rejects.toMatchObject({ status: 503 });
  expect(verifier.lines).toEqual([expect.stringContaining(cause)]);
});

test("sign-in does not start with a control plane that is reached over plain HTTP", () => {
  const options = { acceptsTokens: true, sessionSecret: "s".repeat(32), trustProxy: false };
  expect(() => new Team(options, clientOf({ server: "http://127.0.0.1:8001" }), () => {})).toThrow(
    "Users cannot sign in at http://127.0.0.1:8001: Fairlead sends no token over plain HTTP.",
  );
});

test("a fault in Fairlead does not pass for a control plane that is down", async () => {
  const verifier = new Verifier({ withToken: undefined }, () => {});
  await expect(verifier.viewerOf("any")).rejects.toThrow(TypeError);
});
