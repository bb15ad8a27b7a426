import { fileURLToPath } from "node:url";
import { Command, CommanderError } from "commander";
import manifest from "@/package.json" with { type: "json" };
import { failureOf } from "../problem";
import { demoCommand } from "./demo";
import { diagnoseCommand } from "./diagnose";
import { ignoringUnsetVariables } from "./environment";
import { gatewayCommand } from "./gateway";
import { serveCommand } from "./serve";
import { snapshotCommand } from "./snapshot";
import { syncCommand } from "./sync";
import { complain } from "./terminal";

const COULD_NOT_RUN = 2;

const program = new Command("fairlead").description(manifest.description).version(manifest.version).exitOverride();
for (const command of [
  serveCommand(fileURLToPath(new URL("web", import.meta.url))),
  diagnoseCommand(),
  syncCommand(),
  gatewayCommand(),
  snapshotCommand(),
  demoCommand(new URL("demo.js", import.meta.url).href),
]) {
  program.addCommand(command.exitOverride());
}

// A reader such as `head` may close the pipe early.
process.stdout.on("error", () => process.exit());

try {
  await ignoringUnsetVariables(program).parseAsync();
} catch (error) {
  if (!(error instanceof CommanderError)) complain(failureOf(error));
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : COULD_NOT_RUN;
}
// A request to a cluster that hangs must not keep a finished command alive.
process.stdout.write("", () => process.stderr.write("", () => process.exit()));
