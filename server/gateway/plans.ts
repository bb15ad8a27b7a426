import { factsOf } from "@/core/fleet/facts";
import { HUB, latest } from "@/core/fleet/reader";
import { CLUSTER_TOPIC, parseTopic } from "@/core/fleet/topics";
import { planService } from "@/core/gateway/plan";
import type { GatewaySettings, ServicePlan } from "@/core/gateway/types";
import type { MultiClusterService } from "@/core/objects/karmada";
import { trace } from "@/core/trace/trace";
import type { ConnectedFleet } from "../fleet/connected-fleet";
import { Dependencies } from "../fleet/dependencies";
import { keyOf } from "../fleet/table";
import { Hostnames, REFRESH_MS } from "./hostnames";

/** The plan of each LoadBalancer service, worked out again only when something that it read has changed. */
export class Plans {
  private plans = new Map<string, ServicePlan | undefined>();
  private readonly fresh = new Set<string>();
  private readonly dependencies = new Dependencies();
  private readonly hostnames = new Hostnames(() => this.invalidateAll());
  private readonly timer = setInterval(() => this.invalidateAll(), REFRESH_MS).unref();
  private readonly unsubscribe: () => void;

  constructor(
    private readonly fleet: ConnectedFleet,
    private readonly settings: GatewaySettings,
    private readonly onStale: () => void,
  ) {
    this.unsubscribe = fleet.store.subscribe((change) => {
      const affected = this.dependencies.affectedBy(change);
      for (const service of affected) this.fresh.delete(service);
      if (affected.length > 0 || change.kind === "MultiClusterService") onStale();
    });
  }

  /** As last known, so an absent control plane changes nothing. */
  declared = (): MultiClusterService[] =>
    this.fleet.store.all(HUB, "MultiClusterService").filter(({ spec }) => spec.types.includes("LoadBalancer"));

  /** Undefined until the control plane has been read once: no service must be taken for gone before then. */
  current(): ServicePlan[] | undefined {
    const { fleet } = this;
    const known = (["MultiClusterService", "Service"] as const).every((kind) =>
      latest<unknown>(fleet.read(HUB, kind, CLUSTER_TOPIC)),
    );
    if (!known || fleet.read(HUB, "Cluster", CLUSTER_TOPIC).unknown?.why === "loading") return undefined;
    const previous = this.plans;
    this.plans = new Map(this.declared().map((mcs) => [keyOf(mcs), this.planOf(keyOf(mcs), previous.get(keyOf(mcs)))]));
    for (const service of [...previous.keys()].filter((each) => !this.plans.has(each))) {
      this.dependencies.forget(service);
      this.fresh.delete(service);
    }
    return [...this.plans.values()].filter((plan) => plan !== undefined);
  }

  close(): void {
    this.unsubscribe();
    clearInterval(this.timer);
  }

  private planOf(service: string, previous: ServicePlan | undefined): ServicePlan | undefined {
    if (this.fresh.has(service)) return previous;
    const reader = this.dependencies.track(service, this.fleet);
    const flow = trace(factsOf(reader, { kind: "MultiClusterService", ...parseTopic(service) }, Date.now()));
    const plan = planService(flow, { ...this.settings, resolve: this.hostnames.resolve }, previous);
    this.fresh.add(service);
    return plan;
  }

  private invalidateAll(): void {
    this.fresh.clear();
    this.hostnames.forgetUnused();
    this.onStale();
  }
}
