import { generateKeyPairSync, randomBytes } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { generate } from "selfsigned";

export async function selfSigned(commonName: string, organization = "lab") {
  const { cert, private: key } = await generate(
    [
      { name: "commonName", value: commonName },
      { name: "organizationName", value: organization },
    ],
    {
      keyType: "ec",
      algorithm: "sha256",
      notBeforeDate: new Date(Date.now() - 60_000),
      extensions: [
        { name: "basicConstraints", cA: true },
        { name: "keyUsage", digitalSignature: true, keyCertSign: true },
        {
          name: "subjectAltName",
          altNames: [
            { type: 7, ip: "127.0.0.1" },
            { type: 2, value: "lab.test" },
          ],
        },
      ],
    },
  );
  return { cert, key };
}

/**
 * Keys and tokens that last as long as one lab. `guest` and the other users have no rights until a test grants some.
 */
export async function makeCredentials<User extends string>(folder: string, users: readonly User[] = []) {
  const [server, client] = await Promise.all([selfSigned("lab"), selfSigned("certificate-admin", "system:masters")]);
  const tokens = Object.fromEntries(
    ["admin", "guest", ...users].map((user) => [user, randomBytes(16).toString("hex")]),
  ) as Record<User | "admin" | "guest", string>;
  const rows = Object.entries(tokens).map(
    ([user, token]) => `${token},${user},${user}${user === "admin" ? ",system:masters" : ""}\n`,
  );
  const write = (name: string, content: string | Buffer) => {
    writeFileSync(join(folder, name), content, { mode: 0o600 });
    return join(folder, name);
  };
  const files = {
    serverCert: write("server.crt", server.cert),
    serverKey: write("server.key", server.key),
    clientCert: write("client.crt", client.cert),
    clientKey: write("client.key", client.key),
    signingKey: write(
      "signing.key",
      generateKeyPairSync("ec", { namedCurve: "P-256" }).privateKey.export({ type: "sec1", format: "pem" }),
    ),
    tokens: write("tokens.csv", rows.join("")),
  };
  return { server, tokens, files };
}

export type LabCredentials = Awaited<ReturnType<typeof makeCredentials<never>>>;
