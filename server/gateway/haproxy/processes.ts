import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { ExpectedError, messageOf } from "../../expected-error";
import { until } from "../../timing";
import { run } from "./program";
import { send } from "./runtime-api";

const START_MS = 30_000;
const DRAIN_MS = 5000;
const CONFIG_FILE = "haproxy.cfg";

/**
 * A shell that reads the ids of the running HAProxy processes, and kills them when its input closes. That happens
 * however this process ends.
 */
const WATCHDOG = 'while read -r line; do pids=$line; done; [ -z "$pids" ] || kill -9 $pids; rm -rf -- "$0"';

const alertsIn = (output: string) =>
  output
    .split("\n")
    .flatMap((line) => /^\[ALERT\][^:]*: (.*)/.exec(line)?.[1] ?? [])
    .join("\n");

/** HAProxy's processes: the one that listens, and older ones that are finishing their connections. */
export class Processes {
  current?: { child: ChildProcess; socket: string };
  private readonly folder = mkdtempSync(join(tmpdir(), "fairlead-gateway-"));
  private readonly children = new Set<ChildProcess>();
  // It is detached like the HAProxy processes, so that Ctrl-C reaches only the gateway, which stops them in order.
  private readonly watchdog = spawn("/bin/sh", ["-c", WATCHDOG, this.folder], {
    detached: true,
    stdio: ["pipe", "ignore", "ignore"],
  });
  private started = 0;

  constructor(
    private readonly program: string,
    private readonly log: (line: string) => void,
    private readonly onDeath: () => void,
  ) {
    this.watchdog.stdin.on("error", () => undefined);
  }

  /**
   * Starts a process on the listening sockets of the current one, which is retired only once the new one answers.
   * HAProxy's own `-sf` would pause every listener of the old process while it retried a port that it cannot have.
   */
  async replace(configure: (socket: string) => string): Promise<string> {
    const name = `${++this.started}.sock`;
    const socket = join(this.folder, name);
    writeFileSync(join(this.folder, CONFIG_FILE), configure(name));
    await run(this.program, ["-c", "-f", CONFIG_FILE], { cwd: this.folder, timeout: START_MS }).catch((error) => {
      throw new ExpectedError(alertsIn(error.stderr ?? "") || messageOf(error), { cause: error });
    });
    const { child, output } = this.start(socket);
    const answers = () =>
      send(socket, ["show version"]).then(
        (lines) => lines.length > 0,
        () => false,
      );
    const settled = await until(() => !this.children.has(child) || answers(), START_MS, 10);
    if (!settled || !this.children.has(child)) {
      child.kill("SIGKILL");
      throw new ExpectedError(alertsIn(output.join("\n")) || output.at(-1) || "It did not start.");
    }
    this.retire();
    this.current = { child, socket };
    this.log(`HAProxy listens as process ${child.pid}.`);
    return socket;
  }

  /** Closes the listeners. Open connections run to their end. */
  retire(): void {
    this.current?.child.kill("SIGUSR1");
    this.current = undefined;
  }

  async close(): Promise<void> {
    this.retire();
    await until(() => this.children.size === 0, DRAIN_MS);
    for (const child of this.children) child.kill("SIGKILL");
    await until(() => this.children.size === 0, DRAIN_MS);
    this.watchdog.stdin.end();
    if (this.watchdog.exitCode === null && this.watchdog.signalCode === null) await once(this.watchdog, "exit");
  }

  private start(socket: string) {
    const inherit = this.current ? ["-x", this.current.socket] : [];
    const child = spawn(this.program, ["-db", "-f", CONFIG_FILE, ...inherit], {
      cwd: this.folder,
      detached: true,
      stdio: ["ignore", "ignore", "pipe"],
    });
    const startedAt = Date.now();
    const output: string[] = [];
    const keep = (line: string) => this.current?.child !== child && output.length < 1000 && output.push(line);
    createInterface({ input: child.stderr }).on("line", keep);
    child.on("error", (error) => keep(error.message));
    child.on("close", (code, signal) => {
      this.children.delete(child);
      this.tellWatchdog();
      rmSync(socket, { force: true });
      if (this.current?.child !== child) return;
      this.current = undefined;
      this.log(`HAProxy ended with ${signal ?? `code ${code}`}, and is being started again.`);
      // One that dies as it starts is left to the next tick, and not restarted in a tight loop.
      if (Date.now() - startedAt > 1000) this.onDeath();
    });
    this.children.add(child);
    this.tellWatchdog();
    return { child, output };
  }

  private tellWatchdog(): void {
    this.watchdog.stdin.write(`${[...this.children].flatMap(({ pid }) => pid ?? []).join(" ")}\n`);
  }
}
