import { once } from "node:events";
import { expect, test } from "vitest";
import { certificate, clientOf, serve } from "@/tests/support/servers";
import { captureStderr } from "@/tests/support/stderr";
import { ApiClient } from "./client";
import { listAndWatch } from "./watch";

const tls = await certificate("hub");
const NAMESPACE = { metadata: { name: "shop", resourceVersion: "2" } };

/** A client of a server on loopback that lists nothing, and sends `event` on each watch. */
async function serving(event, user = {}) {
  const { server, cluster } = await serve(
    (request, response) =>
      request.url.includes("watch=") ? response.write(`${event}\n`) : response.end('{"metadata":{},"items":[]}'),
    tls,
  );
  return { client: clientOf(cluster, user), server };
}

async function firstFailure(client, upsert) {
  const control = new AbortController();
  let failure = "";
  const fail = (unknown) => {
    failure = `${unknown.why}: ${unknown.message}`;
    control.abort();
  };
  const sink = { replace() {}, upsert, fail };
  await listAndWatch({ connect: async () => client, kind: "Namespace", query: {}, sink, signal: control.signal });
  return failure;
}

test("a refused connection is an outage, and keeps the socket's error as its cause", async () => {
  const { client, server } = await serving("");
  await once(server.close(), "close");
  await expect(client.request("GET", "/version")).rejects.toMatchObject({
    details: { why: "unreachable" },
    cause: { code: "ECONNREFUSED" },
  });
});

test("a mistake in our own request is not passed off as an outage", async () => {
  const { client } = await serving("");
  await expect(client.request("POST", "/version", { body: { size: 1n } })).rejects.toThrow(TypeError);
});

test("a token with a line break is a fault of the credentials, and is not quoted", async () => {
  const { client } = await serving("", { token: "s3cret\ns3cret" });
  await expect(client.request("GET", "/version")).rejects.toMatchObject({
    details: { why: "unauthorized" },
    message: "The credentials for hub contain a character that HTTP does not allow.",
  });
});

test.each(["192.0.2.1:3128", "socks9://user:s3cret@proxy.test", "ftp://proxy.test", "http://user:s3cret%@proxy.test"])(
  "the proxy-url %s is a fault of the kubeconfig, and is not quoted",
  (proxy) => {
    const cluster = { server: "https://hub.test", "proxy-url": proxy };
    expect(() => ApiClient.forContext({ cluster, user: {} })).toThrow(
      expect.objectContaining({
        isExpected: true,
        message: "The proxy for https://hub.test does not have a valid URL.",
      }),
    );
  },
);

test.each([
  ["a TypeError", () => null.metadata],
  ["any other error", () => expect.unreachable()],
])("%s in handling a watch's event is logged, and is no outage", async (_, upsert) => {
  const { client } = await serving(JSON.stringify({ type: "ADDED", object: NAMESPACE }));
  const stderr = captureStderr();
  expect(await firstFailure(client, upsert)).toBe("internal-error: Fairlead met an internal error.");
  expect(stderr()).toMatch(/Internal error while watching Namespace objects\.\n\w*Error.*\n +at /);
});

test("a watch that sends no JSON is the server's fault, and not ours", async () => {
  const { client } = await serving("<html>");
  const stderr = captureStderr();
  expect(await firstFailure(client, () => {})).toMatch(/^unreachable: .* does not answer as a Kubernetes apiserver/);
  expect(stderr()).toBe("");
});
