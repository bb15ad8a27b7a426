import { join } from "node:path";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { CONTROL_PLANE } from "@/lab/lab";
import { FAILURES_PER_MINUTE } from "@/server/auth/attempts";
import { STREAMS_PER_USER } from "@/server/auth/team-gate";
import { Verifier } from "@/server/auth/verifier";
import { folderWith } from "../support/folder";
import { useLab } from "../support/lab";
import { bearer, serveTeam } from "../support/team";
import { PAGE, Visitor } from "../support/visitor";

const lab = useLab({ members: [], oidc: true, users: ["reader", "watcher"] });
let server = {};
const visitor = (origin = server.origin) => new Visitor(origin, { ca: lab.credentials.server.cert });
const issuedTo = (account) => lab.oidc.issued.filter((tokens) => tokens.account === account);

async function signedIn(user) {
  const browser = visitor();
  await browser.post("/auth/sign-in", { token: lab.credentials.tokens[user] });
  return browser;
}

async function another(options) {
  const started = await serveTeam(lab, options);
  onTestFinished(() => started.stop());
  return started;
}

beforeAll(async () => {
  server = await serveTeam(lab, { args: ["--trust-proxy"] });
});

describe("by token", () => {
  test("the control plane names the viewer, whose client has that user's rights alone", async () => {
    const verifier = new Verifier(lab.hub.client, () => {});
    const { reader, admin } = lab.credentials.tokens;
    const [first, second] = await Promise.all([reader, admin].map((token) => verifier.viewerOf(token)));
    expect([first.name, second.name]).toEqual(["reader", "admin"]);
    expect(first.key).not.toBe(second.key);
    await expect(first.hub.request("GET", "/api/v1/namespaces")).rejects.toThrow('User "reader" cannot list');
  });

  test("a header works, and is checked once for many requests", async () => {
    const requests = lab.proxy.record();
    const headers = bearer(lab.credentials.tokens.guest);
    const statuses = await Promise.all(Array.from({ length: 40 }, () => visitor().status(undefined, headers)));
    expect(new Set(statuses)).toEqual(new Set([200]));
    // The second review may be for the made-up token with which Fairlead checks that the control plane refuses unknown
    // tokens.
    expect(requests.filter(({ path }) => path.endsWith("/selfsubjectreviews")).length).toBeLessThanOrEqual(2);
  });

  test("the form takes a token as it is pasted, and returns to the page that was asked for", async () => {
    const user = visitor();
    const { location } = await user.send("/services/shop/cart?tab=objects&q=a%26b", PAGE);
    const token = lab.credentials.tokens.reader;
    const answer = await user.post(location, { token: ` Bearer ${token.slice(0, 9)}\r\n${token.slice(9)}\n` });
    expect(answer.headers.location).toBe("/services/shop/cart?tab=objects&q=a%26b");
    expect(answer.headers["set-cookie"]).toEqual(Array(2).fill(expect.stringMatching(/; HttpOnly; SameSite=Lax$/)));
    expect(JSON.stringify([answer, await user.send("/", PAGE)])).not.toContain(token);
    expect((await user.send(location, PAGE)).location).toBe(answer.location);
    expect((await user.send("/auth/sign-in?next=//elsewhere.test", PAGE)).headers.location).toBe("/");
  });

  test.each(["", "wrong-token", "令牌"])("the token %j is refused, and sets no cookie", async (token) => {
    const { status, body, headers } = await visitor().post("/auth/sign-in", { token });
    expect([status, headers["set-cookie"]]).toEqual([401, undefined]);
    expect(body).toContain("does not accept this token");
  });

  test("a form of over 64 KiB is refused", async () => {
    expect((await visitor().post("/auth/sign-in", { token: "x".repeat(2 ** 16) })).status).toBe(413);
  });

  test("an address that fails too often has to wait, while its signed-in users and other addresses do not", async () => {
    const user = await signedIn("reader");
    const from = (address) => ({ "X-Forwarded-For": address });
    const fail = (address) => visitor().post("/auth/sign-in", { token: `wrong-${address}` }, from(address));
    await Promise.all(Array.from({ length: FAILURES_PER_MINUTE }, (_, index) => fail(`2001:db8::${index}`)));
    const { status, headers, body } = await fail("2001:db8::ffff");
    expect([status, headers["retry-after"]]).toEqual([429, expect.stringMatching(/^\d+$/)]);
    expect(body).toContain("Too many sign-ins");
    expect(await user.status(undefined, from("2001:db8::1"))).toBe(200);
    expect((await fail("192.0.2.1")).status).toBe(401);
  });

  test("a user's streams are limited, and a closed one makes room", async () => {
    const user = await signedIn("watcher");
    const streams = await Promise.all(Array.from({ length: STREAMS_PER_USER }, () => user.stream()));
    await expect(visitor().stream(bearer(lab.credentials.tokens.watcher))).rejects.toThrow("which is the limit");
    expect(await (await signedIn("reader")).status("/api/v1/events")).toBe(200);
    for (const stream of streams) stream.destroy();
    await expect.poll(() => user.status("/api/v1/events")).toBe(200);
  });

  test("signing out ends the session's streams and copies, and no other session", async () => {
    const [user, other] = [await signedIn("reader"), await signedIn("reader")];
    const [copy, stream] = [user.copy(), await user.stream()];
    expect(await user.status("/auth/sign-out")).toBe(404);
    expect((await user.post("/auth/sign-out")).headers.location).toBe("/auth/sign-in?signed-out");
    await expect.poll(() => stream.destroyed).toBe(true);
    expect([user.cookies.size, await copy.status(), await other.status()]).toEqual([0, 401, 200]);
  });
});

test("a sign-out outlasts a crash, and reaches a console that shares the state folder", async () => {
  const args = ["--state-dir", folderWith()];
  const [first, second] = await Promise.all([another({ args }), another({ args })]);
  const [user, other] = [(await signedIn("reader")).copy(first.origin), await signedIn("reader")];
  const stolen = user.copy(second.origin);
  expect(await stolen.status()).toBe(200);
  await user.post("/auth/sign-out");
  await first.stop("SIGKILL");
  const { origin } = await another({ args });
  expect([await stolen.copy(origin).status(), await other.copy(origin).status()]).toEqual([401, 200]);
  await expect.poll(() => stolen.status()).toBe(401);
});

describe("by OIDC", () => {
  test("the provider's answer counts once, and only in the browser that asked", async () => {
    const user = visitor();
    const first = await user.visitProvider({ account: "developer" }, "/clusters");
    const second = await user.visitProvider({ account: "developer" }, "https://elsewhere.test/");
    const before = user.copy();
    expect(await visitor().status(first)).toBe(400);
    expect(await user.status(first.replace(/(state=[^&]+)/, "$1x"))).toBe(400);
    expect((await user.send(first)).headers.location).toBe("/clusters");
    expect((await user.send(second)).headers.location).toBe("/");
    expect([[...user.cookies.keys()], await user.status()]).toEqual([
      ["fairlead_session.0", "fairlead_signed_in.0"],
      200,
    ]);
    expect([await before.status(first), await before.status()]).toEqual([401, 401]);
  });

  test("a refusal by the provider is shown as text", async () => {
    const user = visitor();
    const back = await user.visitProvider({ deny: "1" });
    const { status, body } = await user.send(`${back}&error_description=<b>no</b>`, PAGE);
    expect([status, body]).toEqual([401, expect.stringContaining("It said: &#60;b&#62;no")]);
  });

  test("a token with many groups is spread over cookies, which go when it does", async () => {
    const groups = (length) => ({ groups: Array.from({ length }, (_, index) => `group-${index}`.padEnd(36, "x")) });
    lab.oidc.accounts.set("joiner", groups(280));
    const user = visitor();
    await user.signInAs("joiner");
    expect(issuedTo("joiner")[0].id_token.length).toBeGreaterThan(14_000);
    expect([user.cookies.size > 5, await user.status()]).toEqual([true, 200]);
    await user.signInAs("developer");
    expect([user.cookies.size, await user.status()]).toEqual([2, 200]);
  });

  test("an expired token ends its stream, and is renewed once for all requests unless the provider refuses", async () => {
    const [user, leaver] = [visitor(), visitor()];
    lab.oidc.accounts.set("operator", { tokenSeconds: 7 }).set("leaver", { tokenSeconds: 7 });
    await Promise.all([user.signInAs("operator"), leaver.signInAs("leaver")]);
    const streams = await Promise.all([user.stream(), leaver.stream()]);
    lab.oidc.accounts.clear();
    await (await lab.oidc.provider.RefreshToken.find(issuedTo("leaver").at(-1).refresh_token)).destroy();
    await expect.poll(() => streams.every((stream) => stream.destroyed)).toBe(true);

    const [late, issued] = [user.copy(), issuedTo("operator").length];
    const answers = await Promise.all(Array.from({ length: 10 }, () => user.send("/icon.svg")));
    expect(answers.map(({ status, headers }) => [status, headers["cache-control"]])).toEqual(
      Array(10).fill([200, "no-store"]),
    );
    expect([await late.status(), await user.status(), await leaver.status()]).toEqual([200, 200, 401]);
    expect(issuedTo("operator").slice(issued)).toMatchObject([{ grant: "refresh_token" }]);
  });

  test("signing out revokes the refresh token", async () => {
    const user = visitor();
    await user.signInAs("auditor");
    const find = () => lab.oidc.provider.RefreshToken.find(issuedTo("auditor")[0].refresh_token);
    expect(await find()).toBeDefined();
    await user.post("/auth/sign-out");
    expect(await find()).toBeUndefined();
  });

  test("with oidc alone no token is taken, and a wrong client secret is named in the log", async () => {
    const folder = folderWith({ secret: "wrong\n" });
    const strict = await another({ args: ["--sign-in", "oidc", "--oidc-client-secret-file", join(folder, "secret")] });
    expect((await visitor(strict.origin).send("/auth/sign-in", PAGE)).body).not.toContain("<form");
    expect(await visitor(strict.origin).status("/", bearer(lab.credentials.tokens.admin))).toBe(401);
    expect(await (await signedIn("admin")).copy(strict.origin).status()).toBe(401);
    expect((await visitor(strict.origin).signInAs("developer")).status).toBe(502);
    expect(strict.output()).toContain("failed at a sign-in: it does not accept the client's id and secret");
  });
});

test("no token has reached the log", () => {
  const issued = lab.oidc.issued.flatMap((tokens) => [tokens.id_token, tokens.refresh_token]);
  const secrets = [...Object.values(lab.credentials.tokens), "wrong-token", ...issued];
  expect(secrets.filter((secret) => server.output().includes(secret))).toEqual([]);
});

test("it is ready once the first reads are answered, even badly, and lets nobody in unchecked", async () => {
  const user = await signedIn("reader");
  lab.processes.signal(CONTROL_PLANE, "SIGSTOP");
  const stranger = visitor((await another({ env: { FAIRLEAD_SESSION_SECRET: "another secret".repeat(3) } })).origin);
  expect(await stranger.status("/healthz")).toBe(200);
  // A local console can say whether it is still loading, which on a slow machine it may no longer be.
  const local = await lab.serve("--no-engine");
  const readiness = await visitor(local.origin).status("/readyz");
  if ((await (await local.get("/status")).json()).loading) expect(readiness).toBe(503);
  await lab.stopApiserver(CONTROL_PLANE);
  await expect.poll(() => stranger.status("/readyz")).toBe(200);
  expect(await visitor().status("/readyz")).toBe(200);
  const { status, body } = await stranger.send("/", bearer(lab.credentials.tokens.admin));
  expect([status, body]).toEqual([503, expect.stringContaining("cannot confirm who you are")]);
  expect(body).not.toContain("127.0.0.1");
  expect(await user.copy(stranger.origin).status()).toBe(401);
});
