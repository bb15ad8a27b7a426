import { Command } from "commander";
import { afterEach, expect, test, vi } from "vitest";
import { demoCommand } from "./demo";
import { diagnoseCommand } from "./diagnose";
import { ignoringUnsetVariables } from "./environment";
import { gatewayCommand } from "./gateway";
import { serveCommand } from "./serve";
import { snapshotCommand } from "./snapshot";
import { syncCommand } from "./sync";

afterEach(() => vi.unstubAllEnvs());

function flagsOf(variables, args = [], command = serveCommand("")) {
  for (const [name, value] of Object.entries(variables)) vi.stubEnv(`FAIRLEAD_${name}`, value);
  command
    .exitOverride()
    .configureOutput({ writeErr: () => {} })
    .action(() => {});
  ignoringUnsetVariables(new Command().addCommand(command)).parse([command.name(), ...args], { from: "user" });
  return command.opts();
}

test("variables are parsed as their flags are", () => {
  expect(flagsOf({ PORT: "81", NAMESPACE: "a,b", MEMBER: "x=one,y=two", NO_ENGINE: "1" })).toMatchObject({
    port: 81,
    namespace: ["a", "b"],
    member: { x: "one", y: "two" },
    engine: false,
  });
  expect(flagsOf({ OUT: "a.tar.gz" }, [], snapshotCommand()).out).toBe("a.tar.gz");
});

test("a flag replaces its variable, even a list or a bad one", () => {
  const flags = flagsOf({ PORT: "x", NAMESPACE: "a", READ_ONLY: "0" }, ["--port=82", "--namespace=b", "--read-only"]);
  expect(flags).toMatchObject({ port: 82, namespace: ["b"], readOnly: true });
});

test.each(["false", "FALSE", "0", ""])("%j turns a switch off", (off) => {
  const { readOnly, engine } = flagsOf({ READ_ONLY: off, NO_ENGINE: off });
  expect([readOnly, engine]).toEqual([undefined, true]);
});

test("0 is a value for a flag that takes one", () => expect(flagsOf({ PORT: "0" }).port).toBe(0));

test("service links are passed over", () => {
  const { port, metricsPort } = flagsOf({ PORT: "tcp://10.96.0.7:80", METRICS_PORT: "tcp://10.96.0.8:9090" });
  expect([port, metricsPort]).toEqual([3000, undefined]);
});

test.each(["PORT", "READ_ONLY"])("a bad FAIRLEAD_%s is named", (name) => {
  expect(() => flagsOf({ [name]: "maybe" })).toThrow(`FAIRLEAD_${name}`);
});

test("the help has a variable for each flag, and none is a secret's", () => {
  for (const make of [serveCommand, diagnoseCommand, syncCommand, gatewayCommand, snapshotCommand, demoCommand]) {
    const command = make("");
    const variables = command.helpInformation().match(/(?<=env:\s+)FAIRLEAD_\w+/g);
    expect(new Set(variables).size).toBe(command.options.length);
    expect(variables.filter((name) => /^FAIRLEAD_(TOKEN|SESSION_SECRET|OIDC_CLIENT_SECRET)$/.test(name))).toEqual([]);
  }
});

test("a variable replaces a default", () => expect(flagsOf({ GRACE: "3s" }).grace).toBe(3000));
