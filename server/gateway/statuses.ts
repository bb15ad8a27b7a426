import pLimit from "p-limit";
import { type Author, evidentAuthor, ingressOf, publishes, recordedAuthor } from "@/core/gateway/ingress";
import type { MultiClusterService } from "@/core/objects/karmada";
import { GATEWAY_NAME } from "@/core/objects/keys";
import { parseObject } from "@/core/objects/kinds";
import { canonicalJson } from "@/core/util/collections";
import { messageOf, statusOf } from "../expected-error";
import { keyOf } from "../fleet/table";
import type { ApiClient } from "../kube/client";
import { objectPath } from "../kube/paths";
import { logWrite } from "../log";
import { backoffMs, pause } from "../timing";
import { logIfUnexpected } from "../unexpected";

const CONCURRENCY = 8;
const WATCH_LAG_MS = 100;
const RETRY = { firstMs: 500, maxMs: 15_000 };

interface Tracked {
  /** Who wrote the ingress that has this fingerprint, according to the object's managedFields. */
  verdict?: { fingerprint: string; author: Author };
  busy?: boolean;
  failures: number;
  failure?: string;
}

interface Options {
  address: string;
  mayWrite(): boolean;
  onChange(): void;
}

const fingerprintOf = ({ metadata, status }: MultiClusterService) =>
  canonicalJson([metadata.uid, status.loadBalancer.ingress]);

/** Keeps `status.loadBalancer.ingress` in step with what is served. Serving never waits for these writes. */
export class Statuses {
  private tracked = new Map<string, Tracked>();
  private readonly limit = pLimit(CONCURRENCY);

  constructor(
    private readonly hub: ApiClient,
    private readonly options: Options,
  ) {}

  /** Undefined until the apiserver has been asked. */
  authorOf(mcs: MultiClusterService): Author | undefined {
    const verdict = this.tracked.get(keyOf(mcs))?.verdict;
    const recorded = verdict?.fingerprint === fingerprintOf(mcs) ? verdict.author : undefined;
    return evidentAuthor(mcs, this.options.address) ?? recorded;
  }

  failureOf = (service: string) => this.tracked.get(service)?.failure;

  /** Starts the reads and writes that are due. */
  update(services: MultiClusterService[], isServed: (service: string) => boolean): void {
    const previous = this.tracked;
    this.tracked = new Map();
    for (const mcs of services) {
      const tracked = previous.get(keyOf(mcs)) ?? { failures: 0 };
      this.tracked.set(keyOf(mcs), tracked);
      const [author, served] = [this.authorOf(mcs), isServed(keyOf(mcs))];
      if (author && !this.isDue(mcs, author, served)) Object.assign(tracked, { failures: 0, failure: undefined });
      // Until the author is known, it is not known whether to serve it, so the attempt only reads.
      else if (!tracked.busy && this.options.mayWrite()) void this.attempt(mcs, tracked, author && served);
    }
  }

  private isDue(mcs: MultiClusterService, author: Author, served: boolean): boolean {
    return served ? author !== "other" && !publishes(mcs, this.options.address) : author === "us";
  }

  private async attempt(mcs: MultiClusterService, tracked: Tracked, served: boolean | undefined): Promise<void> {
    tracked.busy = true;
    try {
      await this.limit(() => this.readAndWrite(mcs, tracked, served));
      tracked.failure = undefined;
      // The watch needs a moment to deliver the write. Without the wait, it would be made again.
      await pause(WATCH_LAG_MS);
    } catch (error) {
      logIfUnexpected(`writing the status of ${keyOf(mcs)}`, error);
      if (statusOf(error) !== 409) tracked.failure = `The status cannot be written. ${messageOf(error)}`;
      await pause(backoffMs(++tracked.failures, RETRY));
    }
    tracked.busy = false;
    this.options.onChange();
  }

  /** Decides on a fresh read, and writes on the condition of its revision, so that no other provider is overwritten. */
  private async readAndWrite({ metadata }: MultiClusterService, tracked: Tracked, served: boolean | undefined) {
    const { address, mayWrite } = this.options;
    const path = `${objectPath("MultiClusterService", metadata.namespace, metadata.name)}/status`;
    const untrimmed = await this.hub.request<object>("GET", path);
    const mcs = parseObject("MultiClusterService", untrimmed);
    const author = evidentAuthor(mcs, address) ?? recordedAuthor(untrimmed);
    tracked.verdict = { fingerprint: fingerprintOf(mcs), author };
    if (served === undefined || mcs.metadata.uid !== metadata.uid || !this.isDue(mcs, author, served) || !mayWrite())
      return;
    await this.hub.request("PATCH", `${path}?fieldManager=${GATEWAY_NAME}`, {
      body: {
        metadata: { resourceVersion: mcs.metadata.resourceVersion },
        status: { loadBalancer: { ingress: served ? ingressOf(address) : null } },
      },
    });
    logWrite(
      {
        by: "gateway",
        verb: "patch",
        cluster: this.hub.target.label,
        kind: "MultiClusterService/status",
        namespace: metadata.namespace,
        name: metadata.name,
      },
      { routine: true },
    );
  }
}
