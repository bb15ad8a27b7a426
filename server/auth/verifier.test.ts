import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { ApiClient } from "../kube/client";
import { Verifier } from "./verifier";

afterEach(() => vi.useRealTimers());

/** Answers as apiservers do that the lab cannot be: an old one, or one behind a proxy that changes credentials. */
async function verifierOf(answer) {
  const server = createServer(async (request, response) => {
    const [code, status] = answer(await json(request), request.headers.authorization.replace("Bearer ", ""));
    response.writeHead(code).end(JSON.stringify({ status }));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const cluster = { server: `http://127.0.0.1:${server.address().port}` };
  const lines = [];
  const hub = ApiClient.forContext({ cluster, user: { token: "console" } });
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

test("a fault in Fairlead does not pass for a control plane that is down", async () => {
  const verifier = new Verifier({ withToken: undefined }, () => {});
  await expect(verifier.viewerOf("any")).rejects.toThrow(TypeError);
});
