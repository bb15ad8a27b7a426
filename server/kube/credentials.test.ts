import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { folderWith } from "@/tests/support/folder";
import { base64, certificate, clientOf, echo, serve } from "@/tests/support/servers";

const [tls, own] = await Promise.all([certificate("hub"), certificate("operator")]);
const CERTIFICATE = { "client-certificate-data": base64(own.cert), "client-key-data": base64(own.key) };
const BASIC = { username: "operator", password: "s3cret" };

function plugin() {
  const mark = join(folderWith(), "ran");
  const args = ["-c", `: > "$0"; echo '{"status":{"token":"issued"}}'`, mark];
  return { exec: { apiVersion: "v1", command: "sh", args, env: [] }, ran: () => existsSync(mark) };
}

const fileWith = (token) => join(folderWith({ token }), "token");

async function seenBy({ cluster }, user) {
  const { exec, ran } = plugin();
  const { authorization, certificate } = await clientOf(cluster, { ...user, exec }).request("GET", "/");
  return { authorization, certificate, ran: ran() };
}

describe("over plain HTTP", () => {
  test.each([
    ["a token", () => ({ token: "s3cret" })],
    ["a token file", () => ({ tokenFile: fileWith("s3cret") })],
    ["a password", () => BASIC],
    ["an auth provider's token", () => ({ "auth-provider": { name: "gcp", config: { "access-token": "s3cret" } } })],
    ["a plugin's token", () => ({})],
  ])("%s is not sent, and no plugin runs", async (_, user) => {
    expect(await seenBy(await serve(echo), user())).toEqual({ ran: false });
  });

  test("impersonation is still sent", async () => {
    const client = clientOf((await serve(echo)).cluster, { token: "s3cret", as: "reader" });
    expect(await client.request("GET", "/")).toMatchObject({ "impersonate-user": "reader" });
  });

  test("a signed-in user's token is refused", () => {
    expect(() => clientOf({ server: "HTTP://127.0.0.1" }).withToken("s3cret")).toThrow("no token over plain HTTP");
  });

  test.each([
    [401, "Unauthorized", "hub wants credentials (401), and none were sent."],
    [403, 'User "system:anonymous" cannot list', "hub wants credentials (403), and none were sent."],
    [403, 'User "reader" cannot list', 'Forbidden (403): User "reader" cannot list.'],
  ])("%i %s is explained", async (status, message, expected) => {
    const { cluster } = await serve((_, response) => response.writeHead(status).end(JSON.stringify({ message })));
    await expect(clientOf(cluster, { token: "s3cret" }).request("GET", "/")).rejects.toThrow(expected);
  });
});

test.each([
  ["nothing else", () => ({}), { authorization: "Bearer issued", ran: true }],
  ["a key alone", () => ({ "client-key-data": base64(own.key) }), { authorization: "Bearer issued", ran: true }],
  ["a client certificate", () => CERTIFICATE, { certificate: "operator", ran: false }],
  ["a token", () => ({ token: "own" }), { authorization: "Bearer own", ran: false }],
  ["a token file", () => ({ tokenFile: fileWith("own\n") }), { authorization: "Bearer own", ran: false }],
  [
    "an empty file and a token",
    () => ({ token: "own", tokenFile: fileWith("") }),
    { authorization: "Bearer own", ran: false },
  ],
  ["a password", () => BASIC, { authorization: `Basic ${base64("operator:s3cret")}`, ran: false }],
])("a plugin beside %s", async (_, user, expected) => {
  expect(await seenBy(await serve(echo, tls), user())).toEqual(expected);
});

test("an empty token file is an error, and not an anonymous request", async () => {
  await expect(seenBy(await serve(echo, tls), { tokenFile: fileWith("\n") })).rejects.toThrow(
    /loaded: .*token is empty/,
  );
});

test("a password in the server's URL is in no message", async () => {
  const { url } = await serve((_, response) => response.end("<html>"));
  await expect(clientOf({ server: url.replace("//", "//operator:s3cret@") }).request("GET", "/")).rejects.toMatchObject(
    {
      message: `${url} does not answer as a Kubernetes apiserver does.`,
    },
  );
});
