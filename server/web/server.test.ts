import { EventEmitter } from "node:events";
import { expect, onTestFinished, test, vi } from "vitest";
import { captureStderr } from "@/tests/support/stderr";
import { Visitor } from "@/tests/support/visitor";
import { localGate } from "../auth/local-gate";
import { teamGate } from "../auth/team-gate";
import { WATCHED_STREAM_HEADER } from "../http/event-stream-path";
import { startWebServer } from "./server";

// In place of Next.js, whose development mode takes a minute to start. It answers with the headers that it was sent.
vi.mock("./next-app", () => ({
  startNext: async () => ({
    handle: async (request, response) => response.end(JSON.stringify(request.headers)),
    upgrades: new EventEmitter().on("upgrade", (_, socket) => socket.end("HTTP/1.1 204 Reached Next.js\r\n\r\n")),
  }),
}));

const SIGNED_IN = { Authorization: "Bearer secret" };
const UPGRADE = { Connection: "Upgrade", Upgrade: "websocket" };

async function visit({ dev, gate = localGate("secret") } = {}) {
  const options = { host: "127.0.0.1", port: 0, allowedHosts: [], isLoading: () => false };
  const server = await startWebServer({ ...options, gate, next: { dir: ".", dev } });
  onTestFinished(server.close);
  return new Visitor(server.address, { agent: false });
}

test("the WebSocket of hot reload needs the token, our Host and our Origin", async () => {
  const visitor = await visit({ dev: true });
  const tries = [
    {},
    { ...SIGNED_IN, Host: "elsewhere.test" },
    { ...SIGNED_IN, Origin: "http://127.0.0.1:1" },
    SIGNED_IN,
  ];
  const statuses = tries.map((headers) => visitor.status("/_next/hmr", { ...UPGRADE, ...headers }));
  expect(await Promise.all(statuses)).toEqual([401, 403, 403, 204]);
});

test("in production no upgrade reaches Next.js, and only a nonce lets a script or a style element run", async () => {
  const { status, headers } = await (await visit()).send("/_next/hmr", { ...UPGRADE, ...SIGNED_IN });
  expect(status).toBe(200);
  expect(headers["content-security-policy"]).toMatch(
    /script-src 'nonce-(\w+)' 'strict-dynamic'; style-src 'self' 'nonce-\1';/,
  );
});

test("only the server can mark a stream as watched", async () => {
  const visitor = await visit();
  const isMarked = async (path, headers) =>
    WATCHED_STREAM_HEADER in JSON.parse((await visitor.send(path, { ...SIGNED_IN, ...headers })).body);
  expect(await isMarked("/api/v1/events")).toBe(true);
  expect(await isMarked("/api/v1/%65vents", { [WATCHED_STREAM_HEADER]: "1" })).toBe(false);
});

test("a path that cannot be decoded is a bad request, and a query that cannot is not", async () => {
  const visitor = await visit();
  expect([await visitor.status("/a/%zz", SIGNED_IN), await visitor.status("/?q=50%", SIGNED_IN)]).toEqual([400, 200]);
});

test("an unexpected error in a sign-in route is logged with its stack, without the query, and answers 500", async () => {
  const stderr = captureStderr();
  const visitor = await visit({ gate: teamGate({ byCookie: () => Promise.reject(new TypeError("a bug")) }) });
  for (const Accept of ["text/html", "application/json"]) {
    const { status, body } = await visitor.send("/auth/sign-in?code=private", { Accept });
    expect([status, body]).toEqual([500, expect.stringContaining("Its log has the cause.")]);
    expect(body).not.toContain("a bug");
  }
  expect(stderr()).toMatch(/answering \/auth\/sign-in\.\nTypeError: a bug\n +at /);
});
