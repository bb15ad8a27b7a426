import { guarded } from "../unexpected";

/** Our own writes come back as changes. Planning for those waits until the engine is idle, up to a limit. */
const LULL_MS = 20;
const MAX_WAIT_MS = 2000;

/** Coalesces requests to plan a service: urgent ones until the end of this tick, the rest until the engine is idle. */
export class Scheduler {
  private readonly urgent = new Set<string>();
  private readonly deferred = new Map<string, number>();
  private timer?: NodeJS.Timeout;
  private disturbed = false;

  constructor(
    private readonly run: (key: string) => void,
    private readonly isBusy: () => boolean,
  ) {}

  add(key: string, urgent: boolean): void {
    this.disturbed = true;
    if (urgent) {
      if (this.urgent.size === 0) setImmediate(() => this.runAll([...this.urgent]));
      this.urgent.add(key);
    } else if (!this.deferred.has(key)) {
      this.deferred.set(key, Date.now());
      this.awaitLull();
    }
  }

  private awaitLull(): void {
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      const due = this.disturbed || this.isBusy() ? Date.now() - MAX_WAIT_MS : Infinity;
      this.disturbed = false;
      this.runAll([...this.deferred].filter(([, since]) => since <= due).map(([key]) => key));
      if (this.deferred.size > 0) this.awaitLull();
    }, LULL_MS).unref();
  }

  private runAll(keys: string[]): void {
    for (const key of keys) {
      this.urgent.delete(key);
      this.deferred.delete(key);
    }
    for (const key of keys) guarded(`scheduling the writes of ${key}`, () => this.run(key));
  }
}
