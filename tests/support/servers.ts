import { once } from "node:events";
import { createServer as createHttpServer } from "node:http";
import { createServer as createHttpsServer } from "node:https";
import { connect, createServer } from "node:net";
import { generate } from "selfsigned";
import { onTestFinished } from "vitest";
import { ApiClient } from "@/server/kube/client";

/** No test looks this name up: only a proxy on loopback is ever asked for it. */
export const HUB_NAME = "karmada.corp.test";

/** A certificate for loopback and `HUB_NAME` that can also sign others. Without an issuer it is a root. */
export async function certificate(commonName, issuer) {
  const altNames = [
    { type: 7, ip: "127.0.0.1" },
    { type: 2, value: HUB_NAME },
  ];
  const { cert, private: key } = await generate([{ name: "commonName", value: commonName }], {
    keyType: "ec",
    algorithm: "sha256",
    notBeforeDate: new Date(Date.now() - 60_000),
    ca: issuer,
    extensions: [
      { name: "basicConstraints", cA: true },
      { name: "subjectAltName", altNames },
    ],
  });
  return { cert: `${cert.trim()}\n`, key };
}

export const base64 = (text) => Buffer.from(text).toString("base64");

/** Listens on a free port of loopback until the test ends. */
export async function listening(server) {
  const sockets = [];
  server.on("connection", (socket) => sockets.push(socket.on("error", () => {})));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  return server.address().port;
}

/** Serves `handle`, over TLS if it is given a certificate. `cluster` is a kubeconfig's entry that trusts it. */
export async function serve(handle, tls) {
  const server = tls
    ? createHttpsServer({ ...tls, requestCert: true, rejectUnauthorized: false }, handle)
    : createHttpServer(handle);
  const port = await listening(server);
  const url = `${tls ? "https" : "http"}://127.0.0.1:${port}`;
  return { server, port, url, cluster: { server: url, "certificate-authority-data": tls && base64(tls.cert) } };
}

/** Answers with what the request showed of its sender. */
export const echo = ({ url, headers, socket }, response) =>
  response.end(JSON.stringify({ url, ...headers, certificate: socket.getPeerCertificate?.().subject?.CN }));

export function clientOf(cluster, user = {}) {
  const client = ApiClient.forContext({ name: "hub", cluster, user }, "hub");
  onTestFinished(() => client.close());
  return client;
}

const join = (near, port) =>
  near
    .pipe(connect(port, "127.0.0.1"))
    .on("error", () => {})
    .pipe(near);

/** An HTTP proxy whose tunnels all lead to one port of loopback, whatever they were asked for. */
export async function tunnelProxy(port, { status = 200, tls } = {}) {
  const { server, url } = await serve(undefined, tls);
  const asked = [];
  server.on("connect", ({ url, headers }, near) => {
    asked.push({ url, login: headers["proxy-authorization"], authorization: headers.authorization });
    near.write(`HTTP/1.1 ${status} Whatever\r\n\r\n`);
    if (status === 200) join(near, port);
  });
  return { url, asked };
}

/** The same for SOCKS5. `asked` has the names that it was left to resolve. */
export async function socksProxy(port, reply = 0) {
  const asked = [];
  const DOMAIN_NAME = 3;
  const server = createServer((near) =>
    near.once("data", () => {
      near.write(Buffer.from([5, 0]));
      near.once("data", (request) => {
        if (request[3] === DOMAIN_NAME) asked.push(request.subarray(5, -2).toString());
        near.write(Buffer.from([5, reply, 0, 1, 0, 0, 0, 0, 0, 0]));
        if (reply === 0) join(near, port);
      });
    }),
  );
  return { url: `socks5://127.0.0.1:${await listening(server)}`, asked };
}
