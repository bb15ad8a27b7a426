import { factsOf } from "@/core/fleet/facts";
import { type FleetReader, HUB, latest } from "@/core/fleet/reader";
import { CLUSTER_TOPIC, parseTopic } from "@/core/fleet/topics";
import type { Holders } from "@/core/gateway/allocate";
import type { RememberedListener } from "@/core/gateway/remembered";
import { failed } from "@/core/gateway/report";
import type { GatewaySettings, ServicePlan } from "@/core/gateway/types";
import { planListeners } from "@/core/mechanisms/load-balancer/listeners";
import type { MultiClusterService } from "@/core/objects/karmada";
import { ANNOTATION } from "@/core/objects/keys";
import { trace } from "@/core/trace/trace";
import type { ConnectedFleet } from "../fleet/connected-fleet";
import { ServiceLoop } from "../fleet/service-loop";
import { keyOf } from "../fleet/table";
import { Hostnames, REFRESH_MS } from "./hostnames";

interface Planned {
  /** The last plan that could be made. Undefined for a service that asks nothing of the gateway. */
  plan?: ServicePlan;
  /** The planner threw when it last ran. */
  failed?: boolean;
}

type LastPlan = Pick<ServicePlan, "listeners" | "refusals">;

const INTERNAL_ERROR = failed(
  "The gateway met an internal error, so the backends no longer follow changes. Its log has the details.",
);

/** The plan of each LoadBalancer service. */
export class GatewayPlans {
  private readonly loop: ServiceLoop<Planned>;
  private readonly hostnames = new Hostnames(() => this.invalidateAll());
  private readonly timer = setInterval(() => this.invalidateAll(), REFRESH_MS).unref();

  constructor(
    private readonly fleet: ConnectedFleet,
    private readonly settings: GatewaySettings,
    onStale: () => void,
    /** What an earlier run served. It stands in for each service's last plan until this run has made one. */
    private remembered: RememberedListener[] = [],
  ) {
    this.loop = new ServiceLoop<Planned>(fleet, {
      describe: (service) => `planning the gateway's listeners for ${service}`,
      compute: (service, reader, previous) => ({ value: { plan: this.compute(service, reader, previous?.plan) } }),
      fallback: (_, previous) => ({ ...previous, failed: true }),
      onStale,
      onChange: ({ kind }) => kind === "MultiClusterService" && onStale(),
    });
  }

  /** These are the services as last known, so an outage of the control plane changes nothing. */
  declared = (): MultiClusterService[] =>
    this.fleet.store.all(HUB, "MultiClusterService").filter(({ spec }) => spec.types.includes("LoadBalancer"));

  /**
   * Undefined until the control plane has been read once, because until then every service would seem to be gone.
   * `holders` says which service has each port now.
   */
  current(holders: Holders = new Map()): ServicePlan[] | undefined {
    const { fleet, loop } = this;
    const known = (["MultiClusterService", "Service"] as const).every((kind) =>
      latest<unknown>(fleet.read(HUB, kind, CLUSTER_TOPIC)),
    );
    if (!known || fleet.read(HUB, "Cluster", CLUSTER_TOPIC).unknown?.why === "loading") return undefined;
    const declared = new Map(this.declared().map((mcs) => [keyOf(mcs), mcs]));
    for (const service of loop.keys()) if (!declared.has(service)) loop.forget(service);
    const plans = [...declared].flatMap(([service, mcs]) => {
      if (!loop.has(service)) loop.invalidate(service);
      const planned = loop.current(service);
      return (
        (planned?.failed ? whilePlannerFails(mcs, planned.plan ?? this.recalled(service), holders) : planned?.plan) ??
        []
      );
    });
    this.remembered = this.remembered.filter(({ service }) => loop.last(service)?.failed);
    return plans;
  }

  close(): void {
    this.loop.close();
    clearInterval(this.timer);
  }

  private compute(service: string, reader: FleetReader, previous: ServicePlan | undefined) {
    const flow = trace(factsOf(reader, { kind: "MultiClusterService", ...parseTopic(service) }, Date.now()));
    return planListeners(
      flow,
      { ...this.settings, resolve: this.hostnames.resolve },
      previous ?? this.recalled(service),
    );
  }

  private recalled(service: string): LastPlan | undefined {
    const ofName = this.remembered.filter((each) => each.service === service);
    const mcs = ofName[0] && latest(this.fleet.read(HUB, "MultiClusterService", service))?.[0];
    const listeners = ofName.filter(({ uid }) => uid === mcs?.metadata.uid);
    return listeners.length > 0 ? { listeners, refusals: [] } : undefined;
  }

  private invalidateAll(): void {
    this.hostnames.forgetUnused();
    for (const service of this.loop.keys()) this.loop.invalidate(service);
  }
}

/**
 * The service keeps its last listeners until it opts out, without the providers that it no longer names. If this
 * gateway never had a plan for it, it keeps the ports that the previous gateway gave it, with no backends, so that its
 * clients cannot reach another service there.
 */
function whilePlannerFails(mcs: MultiClusterService, last: LastPlan | undefined, holders: Holders) {
  if (mcs.metadata.annotations[ANNOTATION.sync] !== "true" || mcs.metadata.deletionTimestamp) return undefined;
  const service = keyOf(mcs);
  const reserved = [...holders].flatMap(([port, holder]) =>
    holder === service ? { service, port, clusters: [] } : [],
  );
  const named = mcs.spec.providerClusters.map(({ name }) => name);
  const kept = last?.listeners.map((listener) => ({
    ...listener,
    clusters: listener.clusters.filter(({ cluster }) => named.length === 0 || named.includes(cluster)),
  }));
  return {
    service,
    mcs,
    listeners: kept ?? reserved,
    refusals: [...(last?.refusals ?? []), INTERNAL_ERROR],
  };
}
