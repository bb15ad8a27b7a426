import { readdirSync } from "node:fs";
import { resolve } from "node:path";
import { expect, test, vi } from "vitest";
import { openApiDocument } from "@/core/api/openapi";
import { captureStderr } from "@/tests/support/stderr";
import { installRuntime } from "../console/runtime";
import { ExpectedError } from "../expected-error";
import { WATCHED_STREAM_HEADER } from "../http/event-stream-path";
import { logUnexpected } from "../unexpected";

const paths = Object.keys(openApiDocument("0").paths);
const fileOf = (path) => `${path.slice(1).replace(/\{(\w+)\}/g, "[$1]")}/route.ts`;
const routeOf = (path) => import(resolve("app/api/v1", fileOf(path)));

const serving = (view, status = () => ({})) => installRuntime({ viewFor: () => view, status, logUnexpected });

async function ask(path, { method = "GET", query = "", ...init } = {}) {
  const request = new Request(`http://localhost/api/v1${path}${query}`, { method, ...init });
  return (await routeOf(path))[method](request, { params: Promise.resolve({ namespace: "shop", name: "cart" }) });
}

test("each operation of the OpenAPI document has a route, and each route an operation", () => {
  const files = readdirSync("app/api/v1", { recursive: true }).filter((file) => file.endsWith("route.ts"));
  expect(files.sort()).toEqual(paths.map(fileOf).sort());
});

test.each(paths)("%s answers GET, and refuses the other methods as JSON", async (path) => {
  expect((await routeOf(path)).GET).toBeTypeOf("function");
  for (const method of ["POST", "PUT", "PATCH", "DELETE", "OPTIONS"]) {
    const response = await ask(path, { method });
    expect([response.status, response.headers.get("allow"), await response.json()]).toEqual([
      405,
      "GET, HEAD",
      { error: { message: "This route only answers GET." } },
    ]);
  }
});

test("an unexpected error is logged with its stack and answers 500, without its message", async () => {
  const stderr = captureStderr();
  serving({ clusters: () => undefined.secret });
  const response = await ask("/clusters");
  expect([response.status, await response.json()]).toEqual([
    500,
    { error: { message: "Fairlead could not answer.", nextStep: "Its log has the cause." } },
  ]);
  expect(stderr()).toMatch(/answering \/api\/v1\/clusters\.\nTypeError: .*secret.*\n +at /);
});

test("a cluster that cannot be read answers 503, and a bad parameter 400, with nothing in the log", async () => {
  const stderr = captureStderr();
  serving({ diagnoses: () => Promise.reject(new ExpectedError("No answer.", { why: "unreachable" })) });
  expect([(await ask("/feeds")).status, (await ask("/feeds", { query: "?limit=-1" })).status]).toEqual([503, 400]);
  expect(stderr()).toBe("");
});

test("a service's cached answer is not sent to a user with other personal fields", async () => {
  const seen = {};
  const answerFor = async (personal) => {
    serving({ serviceParts: async () => ({ seen, personal, report: () => personal }) });
    return (await ask("/services/{namespace}/{name}")).json();
  };
  for (const personal of [{}, { otherKind: "ServiceImport" }, { denied: { edit: "No." } }, {}])
    expect(await answerFor(personal)).toEqual(personal);
});

test("a cached page is not sent once the list is loading or stale", async () => {
  const services = [];
  for (const [loading, stale] of [
    [false, false],
    [false, true],
    [true, false],
    [false, false],
  ]) {
    serving({ services: async () => ({ services, loading, stale }) });
    expect(await (await ask("/services")).json()).toEqual({ services, loading, stale });
  }
});

async function openStream(visibleTopics = async (topics) => topics) {
  const listeners = new Set();
  const subscribe = (listener) => listeners.add(listener) && (() => listeners.delete(listener));
  serving({ console: { monitor: { subscribe } }, visibleTopics });
  const client = new AbortController();
  const { body } = await ask("/events", { headers: { [WATCHED_STREAM_HEADER]: "1" }, signal: client.signal });
  const reader = body.getReader();
  const read = async () => {
    const { value } = await reader.read();
    return value && JSON.parse(Buffer.from(value).toString().replace("data: ", "")).services;
  };
  expect(await read()).toEqual([]);
  const change = (...services) => [...listeners].map((listener) => listener({ services }));
  return { read, change, listeners, leave: () => Promise.all([client.abort(), reader.cancel()]) };
}

test("changes merge while a client does not read, and a client that leaves is forgotten", async () => {
  const { read, change, listeners, leave } = await openStream();
  for (const service of ["shop/cart", "shop/pay", "shop/cart"]) change(service);
  expect(await read()).toEqual(["shop/cart", "shop/pay"]);
  void read();
  await leave();
  await vi.waitFor(() => expect(listeners.size).toBe(0));
});

test("an unexpected error ends a stream, and is logged", async () => {
  const stderr = captureStderr();
  const { read, change, listeners } = await openStream(() => Promise.reject(new TypeError("in a stream")));
  change("shop/cart");
  expect([await read(), listeners.size]).toEqual([undefined, 0]);
  expect(stderr()).toMatch(/TypeError: in a stream\n +at /);
});

test("a stream that the web server does not watch is refused", async () => {
  serving({});
  expect((await ask("/events")).status).toBe(404);
});
