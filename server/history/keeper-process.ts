import { type ChildProcess, fork } from "node:child_process";
import { fileURLToPath } from "node:url";
import { type BirpcReturn, createBirpc } from "birpc";
import { type Fault, setAside } from "./faults";
import type { Keeper, KeeperSettings } from "./keeper";

export type RemoteKeeper = BirpcReturn<Keeper, object>;

export interface ProcessSettings extends KeeperSettings {
  /** The built `main.ts`. */
  bundle: URL;
}

const RESTART_MS = 10_000;
const KEPT_STDERR = 8000;

interface Running {
  child: ChildProcess;
  keeper: RemoteKeeper;
  /** Set once it has ended. */
  end?: { fault: Fault; at: number };
}

/**
 * Runs the keeper in a process of its own. A thread would not do, because the SQLite library aborts its whole process
 * on some kinds of damage, such as text that is not UTF-8.
 */
export class KeeperProcess {
  private running?: Running;
  private hasSetAside = false;

  constructor(private readonly settings: ProcessSettings) {}

  /** The death of the process is a fault like any other of the file's. It is started again when it is next needed. */
  async call<T>(ask: (keeper: RemoteKeeper) => Promise<T>): Promise<T | { fault: Fault; value?: undefined }> {
    const { end } = this.running ?? {};
    if (end && end.fault.kind !== "damaged" && Math.abs(Date.now() - end.at) < RESTART_MS) return { fault: end.fault };
    if (!this.running || end) this.running = this.start();
    const { running } = this;
    return ask(running.keeper).catch((error) => {
      if (!running.end) throw error;
      return { fault: running.end.fault };
    });
  }

  stop(): void {
    const { child } = this.running ?? {};
    if (child?.connected) child.disconnect();
    // One that hangs on its disk must not keep this process alive.
    child?.stderr?.destroy();
    child?.unref();
  }

  private start(): Running {
    const { bundle, path, retentionMs, maxBytes, readOnly } = this.settings;
    const child = fork(fileURLToPath(bundle), [JSON.stringify({ path, retentionMs, maxBytes, readOnly })], {
      // It holds little for long, so a small young generation saves memory.
      execArgv: ["--max-semi-space-size=2"],
      serialization: "advanced",
      stdio: ["ignore", "ignore", "pipe", "ipc"],
    });
    const keeper = createBirpc<Keeper, object>(
      {},
      {
        post: (message) => child.send?.(message, () => {}),
        on: (listener) => child.on("message", listener),
        // A slow disk is no reason to send the same records again.
        timeout: -1,
      },
    );
    const running: Running = { child, keeper };
    let stderr = "";
    const ended = (fault: () => Fault) => {
      running.end ??= { fault: fault(), at: Date.now() };
      keeper.$close();
    };
    child.stderr?.on("data", (text) => {
      stderr = (stderr + text).slice(-KEPT_STDERR);
    });
    child.on("error", ({ message }) => ended(() => ({ kind: "unwritable", detail: message })));
    child.on("close", (code, signal) => ended(() => this.explain(signal ?? `exit code ${code}`, stderr)));
    return running;
  }

  private explain(how: string, stderr: string): Fault {
    const { path, readOnly } = this.settings;
    // If a new file brings it down too, the file was not the cause.
    if (stderr.includes("panicked at") && !readOnly && !this.hasSetAside) {
      this.hasSetAside = true;
      return setAside(path, "SQLite crashed on it");
    }
    const cause = /^\w*Error\b.*|.*panicked at.*/m.exec(stderr)?.[0];
    return { kind: "unwritable", detail: `the process that holds it ended with ${how}${cause ? ` (${cause})` : ""}` };
  }
}
