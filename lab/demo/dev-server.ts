// `fairlead serve`, with Next.js in development mode.
import { fileURLToPath } from "node:url";
import { runProgram } from "@/server/cli/run-program";
import { serveCommand } from "@/server/cli/serve";

await runProgram(serveCommand({ dir: fileURLToPath(new URL("../..", import.meta.url)), dev: true }));
