// `npm run dev`: the demo's lab, with a console that runs from the source.
import { spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { fileURLToPath } from "node:url";
import { Command } from "commander";
import { type DemoFlags, withDemoFlags } from "@/server/cli/demo";
import { runProgram } from "@/server/cli/run-program";
import { freePorts } from "../processes/ports";
import { stateIn } from "../processes/supervisor";
import { withDemoLab } from "./main";

const SERVER = fileURLToPath(new URL("dev-server.ts", import.meta.url));

async function run(serveFlags: string[], flags: DemoFlags): Promise<void> {
  // The port and the token stay the same when the console restarts, so that an open page stays signed in.
  const [port = 0] = flags.port ? [flags.port] : await freePorts(1);
  const FAIRLEAD_TOKEN = process.env.FAIRLEAD_TOKEN || randomBytes(24).toString("base64url");
  await withDemoLab({ ...flags, port }, async (lab, args) => {
    console.log(`The lab's kubeconfig is ${lab.kubeconfig}`);
    // Next.js reloads what the pages import. `tsx watch` restarts the console for the rest, while the lab keeps running.
    const child = spawn("tsx", ["watch", "--clear-screen=false", SERVER, ...args, ...serveFlags], {
      stdio: ["ignore", "inherit", "inherit"],
      env: { ...process.env, ...stateIn(lab.folder), FAIRLEAD_TOKEN },
    });
    process.once("exit", () => child.kill());
    return { child, output: () => "Its output is above." };
  });
}

await runProgram(withDemoFlags(new Command("npm run dev --")).action(run));
