import { join } from "node:path";
import { Command } from "commander";
import { afterEach, expect, test, vi } from "vitest";
import { selfSigned } from "@/lab/processes/credentials";
import { folderWith } from "@/tests/support/folder";
import { teamOptionsFrom, withSignInFlags } from "../cli/sign-in-options";

const SECRET = "0123456789abcdef".repeat(2);
const OIDC =
  "--sign-in oidc --public-url https://console.test --oidc-issuer https://id.test/realm --oidc-client-id console";

afterEach(() => vi.unstubAllEnvs());

/** FILE in the line stands for a file with this content. */
function optionsOf(line, content = "") {
  vi.stubEnv("FAIRLEAD_SESSION_SECRET", SECRET);
  const file = join(folderWith({ file: content }), "file");
  const command = new Command()
    .option("--snapshot <path>")
    .exitOverride()
    .configureOutput({ writeErr() {} });
  const args = line.split(" ").map((word) => word.replace("FILE", file));
  return teamOptionsFrom(withSignInFlags(command).parse(args, { from: "user" }).opts());
}

test.each([
  ["--sign-in password", "Give token, oidc or token,oidc."],
  ["--sign-in ,", "Give token, oidc or token,oidc."],
  ["--sign-in token --snapshot dump", "cannot be used with --snapshot"],
  ["--public-url https://console.test", "--public-url needs --sign-in."],
  ["--session-secret-file FILE", "--session-secret-file needs --sign-in."],
  ["--outage-access 1h", "--outage-access needs --sign-in."],
  ["--sign-in token --outage-access 2d", "Give a time of at most 24h"],
  ["--trust-proxy", "--trust-proxy needs --sign-in."],
  ["--link-url https://console.test/?token=secret", "without a path"],
  ["--sign-in token --public-url https://console.test --link-url https://other.test", "Leave out --link-url"],
  ["--sign-in token --trust-proxy", "--trust-proxy needs --public-url"],
  ["--sign-in token --oidc-client-id console", "--oidc-client-id needs --sign-in oidc."],
  ["--sign-in oidc --oidc-client-id console", "--sign-in oidc needs --oidc-issuer and --public-url."],
  ["--sign-in token --public-url https://console.test/fairlead", "without a path"],
  ["--sign-in token --public-url console.test:443", "such as https://"],
  [`${OIDC} --oidc-issuer http://id.test`, "Give the https address"],
  ["--sign-in token --session-secret-file FILE.missing", "cannot be read"],
  ["--sign-in token --session-secret-file FILE", "is empty", "\n"],
  ["--sign-in token --session-secret-file FILE", "shorter than 32 characters", "short"],
  ["--sign-in token --session-secret-file FILE", "is not text", Buffer.alloc(40, 0xf8)],
  [`${OIDC} --oidc-client-secret-file FILE`, "more than one line", "id\nsecret"],
  [`${OIDC} --oidc-ca-file FILE`, "not a list of certificates", "a key"],
])("%s is refused: %s", (line, message, content) => {
  expect(() => optionsOf(line, content)).toThrow(message);
});

test("the one token of local mode is refused for a team", () => {
  vi.stubEnv("FAIRLEAD_TOKEN", "shared");
  expect(() => optionsOf("--sign-in token")).toThrow("FAIRLEAD_TOKEN");
});

test("files are read as Windows saves them, and win over the environment", async () => {
  const saved = (text) => Buffer.from(`\ufeff${text}\n`.replace(/\r?\n/g, "\r\n"), "utf16le");
  const secret = SECRET.toUpperCase();
  expect(optionsOf("--sign-in token --session-secret-file FILE", saved(secret)).sessionSecret).toBe(secret);
  const { cert } = await selfSigned("provider");
  const { ca } = optionsOf(`${OIDC} --oidc-ca-file FILE`, saved(`# Root\n${cert}\n${cert}`)).oidc;
  expect(ca).toBe(`${cert.trim()}\n`.repeat(2));
});

test("openid is always among the scopes", () => {
  expect(optionsOf(`${OIDC} --oidc-scopes email,groups`).oidc.scopes).toEqual(["openid", "email", "groups"]);
});
