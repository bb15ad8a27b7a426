import { execFile } from "node:child_process";
import { once } from "node:events";
import { existsSync, readlinkSync } from "node:fs";
import { request } from "node:http";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { pipeline } from "node:stream";
import { json } from "node:stream/consumers";
import { promisify } from "node:util";
import { until } from "@/server/timing";

/** A network namespace with no way out, which lasts as long as the lab. */
export async function isolatedNetwork(processes, name) {
  const { pid } = processes.start(name, "unshare", ["--net", "sleep", "infinity"]);
  const isolated = await until(
    () => processes.isRunning(name) && readlinkSync(`/proc/${pid}/ns/net`) !== readlinkSync("/proc/self/ns/net"),
    5000,
  );
  // Without a namespace, the commands below would change the routes and rules of this machine.
  if (!isolated) throw new Error(`No network namespace could be made: ${processes.log(name)}`);
  const inside = [`--net=/proc/${pid}/ns/net`];
  const run = async (...command) => (await promisify(execFile)("nsenter", [...inside, ...command])).stdout;
  await run("ip", "link", "set", "lo", "up");
  return { pid, run, start: (label, ...command) => processes.start(label, "nsenter", [...inside, ...command]) };
}

/** An isolated network namespace with an agent inside, which serves and sends requests for the test. */
export async function networkWithAgent(processes, name) {
  const network = await isolatedNetwork(processes, name);
  const socketPath = join(processes.folder, `${name}.sock`);
  network.start(`${name}-agent`, process.execPath, join(import.meta.dirname, "netns-agent.js"), socketPath);
  if (!(await until(() => existsSync(socketPath), 30_000))) throw new Error(processes.log(`${name}-agent`));
  async function order(...words) {
    const sent = request({ socketPath, method: "POST", agent: false }).end(JSON.stringify(words));
    return json((await once(sent, "response"))[0]);
  }
  return {
    ...network,
    answerAt: (places) => order("answerAt", places),
    visits: () => order("visits"),
    call: (url, amount = 1) => order("call", url, amount),
    /**
     * Makes a loopback port of this machine reachable inside. It goes through a socket file, so the namespace needs no
     * link to the machine.
     */
    async exposePort(port) {
      const path = join(processes.folder, `${name}-${port}.sock`);
      const outer = createServer((near) => pipeline(near, connect(port, "127.0.0.1"), near, () => {})).listen(path);
      await once(outer.unref(), "listening");
      await order("relay", port, path);
    },
  };
}
