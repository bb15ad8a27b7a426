import { afterEach, expect, test, vi } from "vitest";
import { captureStderr } from "@/tests/support/stderr";
import { ExpectedError, failureOf } from "./expected-error";
import { chooseLogFormat } from "./log";
import { logIfUnexpected, logUnexpected } from "./unexpected";

afterEach(() => {
  vi.useRealTimers();
  chooseLogFormat("text");
});

test("an ExpectedError keeps its cause, which is not among the things that a user is sent", () => {
  const cause = new TypeError("inner");
  const problem = new ExpectedError("It failed.", { cause, status: 503 });
  expect([problem.cause, problem.details]).toEqual([cause, { status: 503 }]);
  expect(JSON.stringify([problem, failureOf(problem)])).not.toContain("inner");
});

test("the log has the stack of an error and of each cause", () => {
  const stderr = captureStderr();
  logUnexpected("testing", new Error("outer", { cause: new TypeError("inner", { cause: "a string" }) }));
  expect(stderr()).toMatch(
    /Z Internal error while testing\.\nError: outer\n +at .*unexpected\.test\.ts.*\nCaused by: TypeError: inner\n +at .*\nCaused by: a string\n$/s,
  );
});

test("a JSON log has it on one line", () => {
  const stderr = captureStderr();
  chooseLogFormat("json");
  logUnexpected("testing", new TypeError("in JSON"));
  expect(JSON.parse(stderr())).toMatchObject({
    level: "error",
    event: "internal-error",
    stack: expect.stringMatching(/^TypeError: in JSON\n +at /),
  });
});

test("credentials stay out of the log, whether they are in a message, a cause or a property", () => {
  const stderr = captureStderr();
  const message = [
    "Authorization: Bearer s3cret",
    "https://user:s3cret@proxy.test",
    '{"token":"s3cret","client-key-data": "s3cret"}',
    "/?token=s3cret&page=2",
    "eyJhbGc.s3cret.s3cret",
    "-----BEGIN EC PRIVATE KEY-----\ns3cret\n-----END EC PRIVATE KEY-----",
  ].join(" ");
  const cause = Object.assign(new Error(message), { request: { headers: { "X-Key": "s3cret" } } });
  logUnexpected("answering /?token=s3cret", new Error(message, { cause }));
  expect(stderr()).toContain("https://[hidden]@proxy.test");
  expect(stderr()).not.toContain("s3cret");
});

test("a fault that repeats is logged once in five minutes, with a count, and hides no other fault", () => {
  vi.useFakeTimers();
  const stderr = captureStderr();
  const errors = Array.from({ length: 100 }, (_, index) => new TypeError(`service ${index}`));
  for (const error of errors) logUnexpected("testing", error);
  logUnexpected("testing", new TypeError("another"));
  vi.advanceTimersByTime(5 * 60_000);
  logUnexpected("testing", errors[7]);
  expect(stderr().match(/^TypeError.*|Repeats.*/gm)).toEqual([
    "TypeError: service 0",
    "TypeError: another",
    "Repeats since it was last logged: 99.",
    "TypeError: service 7",
  ]);
});

test("a cause that leads back to its error ends, and an ExpectedError is not logged as a fault", () => {
  const stderr = captureStderr();
  logIfUnexpected("testing", new ExpectedError("Expected."));
  expect(stderr()).toBe("");
  const error = new Error("circular");
  logIfUnexpected("testing", Object.assign(error, { cause: error }));
  expect(stderr().match(/circular/g)).toHaveLength(8);
});
