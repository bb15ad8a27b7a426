import { fileURLToPath } from "node:url";
import { Command } from "commander";
import manifest from "@/package.json" with { type: "json" };
import { checkCommand } from "./check";
import { demoCommand } from "./demo";
import { diagnoseCommand } from "./diagnose";
import { drainCommand, restoreCommand } from "./drain";
import { ignoringUnsetVariables } from "./environment";
import { gatewayCommand } from "./gateway";
import { tuneHeap } from "./heap";
import { probeCommand } from "./probe";
import { runProgram } from "./run-program";
import { serveCommand } from "./serve";
import { snapshotCommand } from "./snapshot";
import { syncCommand } from "./sync";

tuneHeap();

const program = new Command("fairlead").description(manifest.description).version(manifest.version);
for (const command of [
  serveCommand({ dir: fileURLToPath(new URL("web", import.meta.url)) }),
  diagnoseCommand(),
  checkCommand(),
  syncCommand(),
  drainCommand(),
  restoreCommand(),
  probeCommand(),
  gatewayCommand(),
  snapshotCommand(),
  demoCommand(new URL("demo.js", import.meta.url).href),
]) {
  program.addCommand(command);
}

await runProgram(ignoringUnsetVariables(program));
