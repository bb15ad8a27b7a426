import pLimit from "p-limit";
import type { FleetObject } from "@/core/objects/kinds";
import { readyEndpoints } from "@/core/objects/slices";
import type { Api } from "@/lab/api";
import { handWrittenSlice } from "@/lab/shapes/kubernetes";
import { objectPath } from "@/server/kube/paths";
import { listAndWatch } from "@/server/kube/watch";
import { pause, until } from "@/server/timing";

export const SERVICES = 300;
const SINGLE_CHANGES = 60;
/** Long enough that Karmada's rate limits have recovered before the next change. */
const REST_MS = 250;
/** A failover comes after quiet. An apiserver closes a connection that has been idle for 90 s. */
const QUIET_MS = 95_000;
const WRITERS = 30;
const ARRIVAL_TIMEOUT_MS = 300_000;

export type Times = Record<"single" | "burst" | "afterQuiet", number[]>;

const NAMES = Array.from({ length: SERVICES }, (_, index) => `service-${index}`);

export const forEachService = (action: (name: string) => Promise<unknown>) => pLimit(WRITERS).map(NAMES, action);

let serial = 0;

/** From a range that is reserved for benchmarks. Nothing connects to it. */
const freshAddress = () => `198.18.${(++serial >> 8) & 255}.${serial & 255}`;

/** One namespace of services, in which a change to a provider's slice is timed until the consumer's watch shows it. */
export class Course {
  private readonly arrivals = new Map<string, number>();
  private readonly watching = new AbortController();

  constructor(
    readonly namespace: string,
    private readonly provider: Api,
    consumer: Api,
  ) {
    const upsert = (object: FleetObject) => {
      for (const { address } of object.kind === "EndpointSlice" ? readyEndpoints([object]) : []) {
        if (!this.arrivals.has(address)) this.arrivals.set(address, performance.now());
      }
    };
    const sink = { upsert, replace: (objects: FleetObject[]) => objects.forEach(upsert), remove() {}, fail() {} };
    void listAndWatch({
      connect: async () => consumer.client,
      kind: "EndpointSlice",
      query: { namespace },
      sink,
      signal: this.watching.signal,
    });
  }

  sliceOf = (name: string, sliceName = name) =>
    handWrittenSlice({ namespace: this.namespace, name }, sliceName, [freshAddress(), freshAddress()]);

  /** Milliseconds from the first write to the last arrival. */
  async change(names: string[]): Promise<number> {
    const slices = names.map((name) => this.sliceOf(name));
    const addresses = slices.map(({ endpoints }) => endpoints[0]?.addresses[0] ?? "");
    const started = performance.now();
    await pLimit(WRITERS).map(slices, (body) =>
      this.provider.client.request("PUT", objectPath("EndpointSlice", this.namespace, body.metadata.name), { body }),
    );
    if (!(await until(() => addresses.every((address) => this.arrivals.has(address)), ARRIVAL_TIMEOUT_MS)))
      throw new Error(`Changes in ${this.namespace} did not arrive.`);
    return Math.max(...addresses.map((address) => this.arrivals.get(address) ?? 0)) - started;
  }

  /** Warms up, then measures changes all at once, one at a time, and all at once after a quiet spell. */
  async round(bursts: number): Promise<Times> {
    const [single, burst]: [number[], number[]] = [[], []];
    for (let turn = -2; turn < bursts; turn++) {
      const ms = await this.change(NAMES);
      if (turn >= 0) burst.push(ms);
      await pause(1000);
    }
    for (const name of NAMES.slice(0, SINGLE_CHANGES)) {
      single.push(await this.change([name]));
      await pause(REST_MS);
    }
    await pause(QUIET_MS);
    return { single, burst, afterQuiet: [await this.change(NAMES)] };
  }

  close = () => this.watching.abort();
}
