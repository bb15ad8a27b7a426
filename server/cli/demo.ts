import type { Command } from "commander";
import { Subcommand } from "./environment";
import { parsePort } from "./options";

export interface DemoFlags {
  port: number;
  withoutKarmada?: true;
}

export const withDemoFlags = (command: Command) =>
  command
    .argument("[serve-flags...]", "after --, further flags for `fairlead serve`")
    .option("--port <number>", "the console's port; 0 takes a free one", parsePort, 0)
    .option("--without-karmada", "use a plain Kubernetes hub, with exports and imports alone");

/** The demo is a bundle of its own, at `entry`, so that no other command loads the lab. */
export const demoCommand = (entry: string) =>
  withDemoFlags(new Subcommand("demo"))
    .description("run the console on a local lab of real apiservers, which it installs if need be")
    .action(async (serveFlags: string[], flags: DemoFlags) => (await import(entry)).runDemo(flags, serveFlags));
