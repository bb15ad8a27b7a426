import { messageOf, statusOf } from "@/server/expected-error";
import type { ApiClient, Method } from "@/server/kube/client";
import { objectPath } from "@/server/kube/paths";
import { pause, until } from "@/server/timing";
import { revisionOf } from "../karmada/execution";
import { manifestIn } from "../karmada/work";
import type { Resource } from "../resource";
import { type Attempt, keyOf, type World } from "../world";
import type { Write } from "../writes";

const RETRY_MS = 500;
const TIMEOUT_MS = 10_000;

function send(client: ApiClient, { verb, object }: Write): Promise<Resource> {
  const { namespace, name, uid, resourceVersion } = object.metadata;
  const path = objectPath(object.kind, namespace, name);
  const request = (method: Method, to: string, body: object) =>
    client.request<Resource>(method, to, { body, timeoutMs: TIMEOUT_MS });
  if (verb === "delete") return request("DELETE", path, { gracePeriodSeconds: 0, preconditions: { uid } });
  if (!resourceVersion) return request("POST", objectPath(object.kind, namespace), object);
  return request("PUT", verb === "status" ? `${path}/status` : path, object);
}

/** Sends writes side by side, so that a member that hangs delays no other, but only one at a time for each object. */
export class Writer {
  private readonly busy = new Set<string>();
  private readonly waitingToRetry = new Set<string>();
  private readonly failing = new Set<string>();
  private firstTries = 0;

  constructor(
    private readonly world: World,
    private readonly clientOf: (cluster: string) => ApiClient,
    private readonly onDone: () => void,
    private readonly signal: AbortSignal,
  ) {}

  /** Whether nothing is under way except retries of writes that have failed. */
  isIdle = () => this.firstTries === 0 && [...this.waitingToRetry].every((key) => this.failing.has(key));

  /** Called after a change, because writes that have failed so far may now succeed. */
  forgetFailures = () => this.failing.clear();

  /** Sends the write, or drops it if it would have to wait. Its controller then asks again, from the newer state. */
  offer(write: Write): void {
    const key = keyOf(write.cluster, write.object);
    const locks = write.holds ? [key, write.holds] : [key];
    if (this.waitingToRetry.has(key) || locks.some((each) => this.busy.has(each))) return;
    const weight = this.failing.has(key) ? 0 : 1;
    this.firstTries += weight;
    for (const each of locks) this.busy.add(each);
    void this.perform(write, key).then(() => {
      this.firstTries -= weight;
      for (const each of locks) this.busy.delete(each);
      this.onDone();
    });
  }

  private async perform(write: Write, key: string): Promise<void> {
    const { cluster, object, verb } = write;
    const before = this.world.find(cluster, object);
    try {
      const answer = await send(this.clientOf(cluster), write);
      this.forgetFailures();
      this.remember(write, { revision: verb === "put" ? revisionOf(answer) : undefined });
      // Wait for the watch to report the write, or the controller would ask for it again.
      const written = verb === "delete" ? object : { ...answer, kind: object.kind };
      const unchanged = verb !== "delete" && answer.metadata.resourceVersion === before?.metadata.resourceVersion;
      // Taking off the last finalizer deletes an object, and answers with its old revision.
      if (!unchanged || object.metadata.deletionTimestamp)
        await until(() => this.signal.aborted || this.world.find(cluster, written) !== before, TIMEOUT_MS, 5);
    } catch (error) {
      const status = statusOf(error) ?? 500;
      const overtaken = status === 409 || (status === 404 && before !== undefined);
      if (overtaken) return void (await until(() => this.world.find(cluster, object) !== before, RETRY_MS, 5));
      if (status < 500) this.remember(write, { refusal: messageOf(error) });
      this.failing.add(key);
      this.waitingToRetry.add(key);
      void pause(RETRY_MS, this.signal).then(() => this.waitingToRetry.delete(key) && this.onDone());
    }
  }

  private remember({ applies }: Write, outcome: Omit<Attempt, "manifest">): void {
    const manifest = applies && manifestIn(applies);
    if (manifest) this.world.attempts.set(applies.metadata.uid, { manifest, ...outcome });
  }
}
