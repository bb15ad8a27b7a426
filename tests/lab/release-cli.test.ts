import { describe, expect, test } from "vitest";
import { runFairlead } from "@/lab/fairlead";
import { commandsIn, promisesIn } from "../release/help";
import { lacking, RELEASES } from "../release/releases";
import { folderWith } from "../support/folder";

describe.each(RELEASES)("of release $version", ({ text }) => {
  test.each(["", ...commandsIn(text("help.txt"))])("fairlead %s keeps its flags and variables", async (command) => {
    const { stdout } = await runFairlead(command ? [command, "--help"] : ["--help"]);
    const released = text(command ? `help-${command}.txt` : "help.txt");
    expect(stdout).toContain(`Usage: fairlead ${command}`);
    expect(lacking(promisesIn(released), promisesIn(stdout))).toEqual([]);
  });
});

// These variables have no flag, so each test shows that one is read by giving it a value that is refused.
test.each([
  ["FAIRLEAD_TOKEN", "any", /FAIRLEAD_TOKEN/],
  ["FAIRLEAD_SESSION_SECRET", "short", /session secret is shorter/],
  ["FAIRLEAD_OIDC_CLIENT_SECRET", "two\nlines", /client secret has more than one line/],
])("%s is read", async (variable, value, complaint) => {
  const oidc = [
    "--sign-in=oidc",
    "--oidc-issuer=https://127.0.0.1",
    "--oidc-client-id=a",
    "--public-url=https://127.0.0.1",
  ];
  const { stderr } = await runFairlead(["serve", `--kubeconfig=${folderWith()}/none`, ...oidc], { [variable]: value });
  expect(stderr).toMatch(complaint);
});
