import { execFile } from "node:child_process";
import { readlinkSync } from "node:fs";
import { promisify } from "node:util";
import { until } from "@/server/timing";

/** A network namespace with no way out, which lasts as long as the lab. */
export async function isolatedNetwork(processes, name) {
  const { pid } = processes.start(name, "unshare", ["--net", "sleep", "infinity"]);
  const isolated = await until(
    () => processes.isRunning(name) && readlinkSync(`/proc/${pid}/ns/net`) !== readlinkSync("/proc/self/ns/net"),
    5000,
  );
  // Going on would change the routes and rules of this machine.
  if (!isolated) throw new Error(`No network namespace could be made: ${processes.log(name)}`);
  const inside = [`--net=/proc/${pid}/ns/net`];
  const run = async (...command) => (await promisify(execFile)("nsenter", [...inside, ...command])).stdout;
  await run("ip", "link", "set", "lo", "up");
  return { pid, run, start: (label, ...command) => processes.start(label, "nsenter", [...inside, ...command]) };
}
