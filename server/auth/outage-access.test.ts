import { UnsecuredJWT } from "jose";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { certificate, clientOf, serve } from "@/tests/support/servers";
import { OutageAccess } from "./outage-access";
import { Verifier } from "./verifier";

const tls = await certificate("hub");
const MINUTE = 60_000;

beforeEach(() => vi.useFakeTimers({ toFake: ["Date", "performance"] }));
afterEach(() => vi.useRealTimers());

/** A control plane that knows one token, and a session that has used it. The access lasts 10 minutes. */
async function signedIn(token = "good") {
  const plane = { status: 201, problem: undefined };
  const { cluster } = await serve(({ headers }, response) => {
    const status = plane.status === 201 && headers.authorization !== `Bearer ${token}` ? 401 : plane.status;
    if (status) response.writeHead(status).end(JSON.stringify({ status: { userInfo: { username: "reader" } } }));
  }, tls);
  const hub = clientOf(cluster, { token: "console" });
  const [verifier, access] = [
    new Verifier(hub, () => {}),
    new OutageAccess(
      10 * MINUTE,
      hub,
      () => plane.problem,
      () => {},
    ),
  ];
  const visit = (holder = "session") =>
    access.viewerOf(verifier, token, holder).then(
      (viewer) => (viewer ? (viewer.remembered ? "remembered" : "confirmed") : "refused"),
      ({ status }) => status,
    );
  const fail = (status = 503, why = "unreachable") =>
    Object.assign(plane, { status, problem: { why, since: Date.now() } });
  expect(await visit()).toBe("confirmed");
  return { plane, access, visit, fail };
}

test("access lasts for its duration, and only for whoever had it", async () => {
  const { access, visit, fail } = await signedIn();
  fail();
  vi.advanceTimersByTime(10 * MINUTE - 1);
  expect([await visit(), await visit("another session")]).toEqual(["remembered", 503]);
  expect(access.granted().until).toBe(Date.now() + 1);
  vi.advanceTimersByTime(1);
  expect([await visit(), access.granted().until]).toEqual([503, Date.now()]);
});

test("a control plane that hangs is an outage too", async () => {
  const { visit, fail } = await signedIn();
  fail(0);
  expect(await visit()).toBe("remembered");
});

test("it ends with the control plane's first answer, though the watches are still down", async () => {
  const { plane, access, visit, fail } = await signedIn();
  fail();
  await visit();
  plane.status = 201;
  await expect.poll(visit).toBe("confirmed");
  expect(access.granted()).toBeUndefined();
});

test("a token that was refused stays out, in every session", async () => {
  const { plane, visit, fail } = await signedIn();
  plane.status = 401;
  vi.advanceTimersByTime(MINUTE);
  expect(await visit("another session")).toBe("refused");
  fail();
  expect(await visit()).toBe(503);
});

test.each([
  [403, "unreachable"],
  [429, "unreachable"],
  [503, "unauthorized"],
  [503, "forbidden"],
  [503, "untrusted"],
])("a check that gets %i while the watches are %s is no outage", async (status, why) => {
  const { visit, fail } = await signedIn();
  vi.advanceTimersByTime(MINUTE);
  fail(status, why);
  await expect.poll(visit).toBe(503);
});

test("a token that expires during the outage ends the access", async () => {
  const { visit, fail } = await signedIn(new UnsecuredJWT({}).setExpirationTime("2m").encode());
  fail();
  expect(await visit()).toBe("remembered");
  vi.advanceTimersByTime(2 * MINUTE);
  expect(await visit()).toBe(503);
});

test("whoever was away for longer than the duration before the outage has none", async () => {
  const { visit, fail } = await signedIn();
  vi.advanceTimersByTime(12 * MINUTE);
  fail();
  expect(await visit()).toBe(503);
});
