import { parseSetCookie } from "cookie";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { ExpectedError } from "../expected-error";
import { CAPACITY } from "./expiring-cache";
import { SealedCookies } from "./sealed-cookies";
import { Sessions } from "./sessions";

const MINUTE = 60_000;
const sealer = new SealedCookies("secret", false);

beforeEach(() => vi.useFakeTimers({ toFake: ["Date"] }));
afterEach(() => vi.useRealTimers());

/** An exchange whose cookies follow what is set, and never expire. */
function browser(cookies = {}) {
  const appendHeader = (_, line) => {
    const { name, value } = parseSetCookie(line);
    cookies[name] = value;
  };
  return { cookies, response: { appendHeader, setHeader() {} } };
}

const lasting = (token) => ({
  token,
  refreshToken: `for ${token}`,
  renewAt: Date.now() + 4 * MINUTE,
  expiresAt: Date.now() + 5 * MINUTE,
});

async function signedIn(tokens, refresh) {
  const [sessions, user] = [new Sessions(sealer, { refresh }), browser()];
  await sessions.start(user, tokens);
  return { user, token: async (exchange = user) => (await sessions.resume(exchange))?.token };
}

test("a session ends after 12 hours, whatever the browser keeps", async () => {
  const { token } = await signedIn({ token: "pasted" });
  vi.advanceTimersByTime(719 * MINUTE);
  expect(await token()).toBe("pasted");
  vi.advanceTimersByTime(MINUTE);
  expect(await token()).toBeUndefined();
});

test("a session that was signed out stays so, however many sign-outs follow", async () => {
  // Nothing is encrypted, as ten thousand real cookies would take long.
  const jar = {
    read: async (user) => user.saved,
    write: async (user, name, saved) => name === "session" && Object.assign(user, { saved }),
    clear() {},
  };
  const sessions = new Sessions(jar);
  const signIn = async (user = {}) => {
    vi.advanceTimersByTime(1);
    await sessions.start(user, { token: "pasted" });
    return user;
  };
  const [stolen, later] = [await signIn(), await signIn()];
  await sessions.end(stolen);
  for (let count = 0; count < CAPACITY; count++) await sessions.end(await signIn());
  expect(await sessions.resume(stolen)).toBeUndefined();
  expect(await sessions.resume(later)).toMatchObject({ token: "pasted" });
});

test("a token of 20 KiB fits, and a much larger one is refused", async () => {
  expect(await (await signedIn({ token: "x".repeat(20 * 1024) })).token()).toHaveLength(20 * 1024);
  await expect(signedIn({ token: "x".repeat(24 * 1024) })).rejects.toThrow("too large to keep in cookies");
});

test("a cookie does not open under another name", async () => {
  const user = browser();
  await sealer.write(user, "pending", "value", Date.now() + MINUTE);
  user.cookies["fairlead_session.0"] = user.cookies["fairlead_pending.0"];
  expect([await sealer.read(user, "pending"), await sealer.read(user, "session")]).toEqual(["value", undefined]);
});

test("while the identity provider is down a token serves until it expires, and is renewed when the identity provider is back", async () => {
  const refresh = vi.fn().mockRejectedValue(new ExpectedError("down"));
  const { token } = await signedIn(lasting("first"), refresh);
  vi.advanceTimersByTime(4.5 * MINUTE);
  expect(await token()).toBe("first");
  vi.advanceTimersByTime(MINUTE);
  await expect(token()).rejects.toThrow("down");
  refresh.mockResolvedValue(lasting("second"));
  expect(await token()).toBe("second");
});

test("a cookie from two renewals ago uses no refresh token again", async () => {
  const refresh = vi.fn(async () => lasting(`token ${refresh.mock.calls.length}`));
  const { user, token } = await signedIn(lasting("token 0"), refresh);
  const late = browser({ ...user.cookies });
  for (const expected of ["token 1", "token 2"]) {
    vi.advanceTimersByTime(5 * MINUTE);
    expect(await token()).toBe(expected);
  }
  expect(await token(late)).toBe("token 2");
  expect(refresh.mock.calls).toEqual([["for token 0"], ["for token 1"]]);
});
