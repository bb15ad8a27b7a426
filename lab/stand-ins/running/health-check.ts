import type { ApiClient } from "@/server/kube/client";
import { pause } from "@/server/timing";
import type { Health } from "../world";

const INTERVAL_MS = 500;
const TIMEOUT_MS = 2000;

/** Asks a member whether it is ready. As in Karmada, a failure counts only once it has lasted for a while. */
export class HealthCheck {
  verdict: Health = "answers";
  private lastGood = Date.now();
  private misses = 0;

  constructor(
    private readonly client: ApiClient,
    private readonly isAgentStopped: () => boolean,
    private readonly failureThresholdMs: number,
  ) {}

  async look(): Promise<{ answers: boolean; health: Health }> {
    const answers = await this.client.open("GET", "/readyz", { timeoutMs: TIMEOUT_MS }).then(
      (response) => Boolean(response.resume()),
      () => false,
    );
    return { answers, health: this.isAgentStopped() ? "silent" : answers ? "answers" : "unreachable" };
  }

  async run(onVerdict: (health: Health) => void, signal: AbortSignal): Promise<void> {
    onVerdict(this.verdict);
    while (!signal.aborted) {
      const { health } = await this.look();
      this.misses = health === "answers" ? 0 : this.misses + 1;
      if (health === "answers") this.lastGood = Date.now();
      // A single failed check may only mean that this process stalled, however long the check took.
      const lasting = this.misses > 1 && Date.now() - this.lastGood >= this.failureThresholdMs;
      if (health !== this.verdict && (health === "answers" || lasting)) {
        this.verdict = health;
        onVerdict(health);
      }
      await pause(INTERVAL_MS, signal);
    }
  }
}
