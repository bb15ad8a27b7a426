import { beforeAll, describe, expect, test } from "vitest";
import { serveFairlead } from "@/lab/fairlead";
import { builtActions, builtFiles, builtRoutes, builtWritingActions, callOf } from "../support/build";
import { useLab } from "../support/lab";
import { bearer, serveTeam } from "../support/team";
import { PAGE, Visitor } from "../support/visitor";

const lab = useLab({ members: [] });
const METHODS = ["GET", "HEAD", "OPTIONS", "POST", "PUT", "PATCH", "DELETE"];
const id = { namespace: "shop", name: "cart" };
const routes = builtRoutes(id);
const actions = builtActions();
const writingActions = builtWritingActions();

/** Every request that the build could answer, so that a new route or action is covered as it is added. */
const targets = [
  ...routes.flatMap(({ path }) => METHODS.map((method) => [path, { method }])),
  ...routes.map(({ path }) => [path, { RSC: "1" }]),
  ...[...builtFiles(), "/_next/image?url=/icon.svg&w=32&q=75", "/no-such-page"].map((path) => [path, {}]),
  ...actions.map((action) => [action.path, callOf(action, {})]),
];

const MODES = {
  async local() {
    const server = await serveFairlead(lab.processes, ["--kubeconfig", lab.kubeconfig, "--read-only"]);
    const user = new Visitor(server.origin);
    await user.send(server.link);
    return { user, token: server.token };
  },
  async team() {
    const user = new Visitor((await serveTeam(lab, { args: ["--read-only"] })).origin);
    const token = lab.credentials.tokens.admin;
    await user.post("/auth/sign-in", { token });
    return { user, token };
  },
};

async function answersOtherThan(expected, visitor, headers) {
  const others = [];
  for (const [path, options] of targets) {
    const status = await visitor.status(path, { ...options, ...headers });
    if (!expected.includes(status)) others.push(`${JSON.stringify(options)} ${path}: ${status}`);
  }
  return others;
}

beforeAll(async () => {
  await (await lab.deploy(id)).share({ providers: [], consumers: [], gate: false });
});

test("the manifests name pages, routes and actions", () => {
  expect(routes).toContainEqual({ isPage: true, path: "/services/shop/cart" });
  expect(routes).toContainEqual({ isPage: false, path: "/api/v1/events" });
  expect(actions).toContainEqual(expect.objectContaining({ name: "commitChange" }));
});

describe.each(Object.keys(MODES))("in %s mode", (mode) => {
  let [user, token, stranger] = [];
  beforeAll(async () => {
    ({ user, token } = await MODES[mode]());
    stranger = new Visitor(user.origin);
    await user.waitFor("/api/v1/services/shop/cart");
  });

  test("nothing answers without a sign-in", async () => {
    expect(await answersOtherThan([401], stranger)).toEqual([]);
    const forged = [...user.cookies].map(([name, value]) => `${name}=${value.slice(0, -8)}AAAAAAAA`).join("; ");
    expect(await answersOtherThan([401], stranger, { Cookie: forged })).toEqual([]);
    // Only a team's console counts failures.
    expect(await answersOtherThan(mode === "team" ? [401, 429] : [401], stranger, bearer("wrong"))).toEqual([]);
    for (const { path } of routes) {
      const { status, headers } = await stranger.send(path, PAGE);
      const signIn = `/auth/sign-in?next=${encodeURIComponent(path)}`;
      expect([status, headers.location]).toEqual(mode === "team" ? [303, signIn] : [401, undefined]);
    }
  });

  test("nothing answers another origin or host name", async () => {
    const foreign = [{ Origin: "http://127.0.0.1:1" }, { Origin: "null" }, { Host: "elsewhere.test" }];
    for (const headers of foreign) expect(await answersOtherThan([403], user, headers)).toEqual([]);
    expect(await answersOtherThan([403], stranger, { ...bearer(token), ...foreign[0] })).toEqual([]);
    for (const path of [...actions.map(({ path }) => path), "/auth/sign-in", "/auth/sign-out"])
      for (const headers of [...foreign, { "Sec-Fetch-Site": "same-site" }])
        expect(await user.status(path, { method: "POST", ...headers }), path).toBe(403);
  });

  test("nothing writes under --read-only", async () => {
    const requests = lab.proxy.record();
    const request = { type: "delete", id: { ...id, kind: "MultiClusterService" } };
    const input = { ...id, ...request, intent: "sync", request, signature: "", ticked: [] };
    for (const action of writingActions)
      expect((await user.send(action.path, callOf(action, input))).body, action.name).toContain("read-only");
    for (const { path, isPage } of routes) {
      await user.status(path);
      for (const method of ["POST", "PUT", "PATCH", "DELETE"]) {
        const status = await user.status(path, { method });
        if (!isPage) expect(status, `${method} ${path}`).toBeGreaterThanOrEqual(400);
      }
    }
    // Token and access reviews are sent as a POST, but store nothing.
    const isReview = (path) => /^\/apis\/auth(entication|orization)\.k8s\.io\//.test(path);
    expect(requests.filter(({ method, path }) => method !== "GET" && !isReview(path))).toEqual([]);
  });

  test("each answer has the security headers, and each page's scripts have a nonce of its own", async () => {
    const nonces = [];
    const pages = routes.filter(({ isPage, path }) => isPage && !path.startsWith("/_"));
    for (const [visitor, path] of [
      [stranger, "/auth/sign-in"],
      [user, "/no-such-page"],
      ...pages.map(({ path }) => [user, path]),
    ]) {
      const { headers, body } = await visitor.send(path, {
        ...PAGE,
        "Content-Security-Policy": "script-src 'nonce-chosen'",
      });
      expect(headers).toMatchObject({ "x-frame-options": "DENY", "x-content-type-options": "nosniff" });
      const [, nonce] = /script-src 'nonce-(\S+)' 'strict-dynamic';/.exec(headers["content-security-policy"]);
      const tags = body.match(/<(script|style)\b[^>]*>/g).filter((tag) => !tag.includes(`nonce="${nonce}"`));
      expect(tags, path).toEqual([]);
      nonces.push(nonce);
    }
    expect(new Set(nonces).size).toBe(nonces.length);
  });

  test("a body over 1 MiB is refused, whether or not its length is stated", async () => {
    const [action] = writingActions;
    for (const framing of [{}, { "Transfer-Encoding": "chunked" }]) {
      const send = (bytes) => user.send(action.path, { ...callOf(action, "x".repeat(bytes - 4)), ...framing });
      expect((await send(2 ** 20)).body).toContain("read-only");
      expect(await send(2 ** 20 + 1)).toMatchObject({ status: 413, body: expect.stringContaining("at most 1024 KiB") });
    }
    expect(await user.status("/api/v1/status", { "Transfer-Encoding": "chunked" })).toBe(200);
  });

  test("the probes answer anyone under any name, and nothing else does", async () => {
    for (const path of ["/healthz", "/readyz"]) {
      expect(await stranger.send(path, { Host: "10.0.0.7:3000" })).toMatchObject({ status: 200, body: "ok\n" });
      expect(await stranger.status(`${path}/x`)).toBe(401);
    }
  });

  if (mode === "local")
    test("the operator may open many streams", async () => {
      const streams = await Promise.all(Array.from({ length: 120 }, () => user.stream()));
      expect(streams.filter(({ events }) => events.startsWith("data: "))).toHaveLength(120);
      for (const stream of streams) stream.destroy();
    });
});
