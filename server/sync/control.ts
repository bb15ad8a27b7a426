import pLimit from "p-limit";
import { declaringObject } from "@/core/fleet/hub";
import { type FleetReader, HUB } from "@/core/fleet/reader";
import { type ServiceId, serviceKey } from "@/core/fleet/service-id";
import { DEFAULT_KIND, SERVICE_KINDS, type ServiceKind } from "@/core/fleet/service-kinds";
import { CLUSTER_TOPIC, serviceTopic } from "@/core/fleet/topics";
import { ageing } from "@/core/flow/ages";
import { engineStatus } from "@/core/flow/engine-status";
import { membersOf } from "@/core/flow/members";
import { msg } from "@/core/language/text";
import { servicesNamed } from "@/core/mechanisms/discover";
import { ANNOTATION } from "@/core/objects/keys";
import type { ServiceName } from "@/core/objects/meta";
import { holdingsOf } from "@/core/plan/ownership";
import { previewOf, type SyncOutcome, type SyncPreview } from "@/core/plan/preview";
import type { Intent } from "@/core/plan/types";
import { type Actor, operatorOf } from "../actor";
import { ExpectedError, errorOf } from "../expected-error";
import type { ConnectedFleet } from "../fleet/connected-fleet";
import { withReadStatus } from "../fleet/fleet";
import { until } from "../timing";
import { annotate } from "./annotate";
import { deniedRights } from "./denied-rights";
import { Engine } from "./engine";
import { PlannedChanges } from "./planned-changes";
import { planFor } from "./planning";
import type { PlanSettings } from "./plans";
import { awaitResults, failuresOf } from "./progress";

const LOAD_TIMEOUT_MS = 12_000;

const ANNOTATIONS: Record<Intent, Record<string, string | null>> = {
  sync: { [ANNOTATION.sync]: "true", [ANNOTATION.removeServices]: null },
  stop: { [ANNOTATION.sync]: null, [ANNOTATION.removeServices]: null },
  "stop-and-remove-services": { [ANNOTATION.sync]: null, [ANNOTATION.removeServices]: "true" },
};

type Asked = ServiceName & { kind?: ServiceKind };

type Goal = { intent: Intent; adopt: boolean };

/** Previews, starts and stops the sync of a service, for the page and the CLI alike. It writes to no member: an engine does. */
export class SyncControl {
  /** Where no engine runs, one is started for each service. They take turns, as there is one Lease. */
  private readonly oneOffs = pLimit(1);

  /** `resident` is the engine that runs in this process, if one does. */
  constructor(
    private readonly fleet: ConnectedFleet,
    private readonly settings: PlanSettings,
    private readonly resident?: Engine,
  ) {}

  /** With `adopt`, what the engine of another control plane wrote becomes ours. */
  async preview(asked: Asked, intent: Intent, adopt = false): Promise<SyncPreview> {
    const goal = { intent, adopt };
    const name = await this.identify(asked);
    const { flow, plan } = await this.load(name, goal);
    const preview = previewOf(
      plan,
      intent,
      membersOf(flow).map(({ cluster }) => cluster),
      failuresOf(flow, this.resident),
    );
    // An engine in another process has its own credentials, so checking our rights would show nothing.
    const ours = !engineStatus(flow).running || this.resident?.elector.mayWrite();
    await Promise.all(
      (ours ? preview.clusters : []).map(async (each) => {
        each.denied = await deniedRights(
          this.fleet,
          plan.changes.filter(({ cluster }) => cluster === each.cluster).map(({ write }) => write),
        );
      }),
    );
    return preview;
  }

  /** `agreed` is the scope of the preview that the user saw. If the plan now goes beyond it, nothing is applied. */
  async apply(
    asked: Asked,
    intent: Intent,
    agreed?: string[],
    actor = operatorOf(this.fleet),
    adopt = false,
  ): Promise<SyncOutcome> {
    const goal = { intent, adopt };
    const name = await this.identify(asked);
    const run = () => this.applyNow(name, goal, agreed, actor);
    if (this.resident) return run();
    const { running } = await this.load(name, goal);
    return running && this.oneOffs.activeCount === 0 ? run() : this.oneOffs(run);
  }

  private async applyNow(
    name: ServiceId,
    goal: Goal,
    agreed: string[] | undefined,
    actor: Actor,
  ): Promise<SyncOutcome> {
    const { intent, adopt } = goal;
    const { flow, plan } = await this.load(name, goal);
    const refusal = plan.holds.find(
      ({ cluster, code }) => !cluster && (code === "not-allowed" || code === "no-service"),
    );
    if (refusal && intent === "sync") throw new ExpectedError(refusal.reason);
    if (agreed && previewOf(plan, intent, []).scope.some((item) => !agreed.includes(item)))
      return { status: "changed", preview: await this.preview(name, intent, adopt) };

    // Recording starts before the annotation is set, because a running engine may act before our request returns.
    const planned = new PlannedChanges(
      this.fleet,
      (reader) => {
        const seen = this.planNow(name, goal, reader);
        return { changes: seen.plan.changes, holdings: holdingsOf(seen.flow), dueAt: seen.dueAt };
      },
      plan.changes,
    );
    let oneOff: Engine | undefined;
    try {
      const declared = flow.declaration.annotated;
      const adoption = { [ANNOTATION.adopt]: (adopt && plan.otherOwners.join()) || null };
      if (declared) await annotate(this.fleet, actor, declared, { ...ANNOTATIONS[intent], ...adoption });
      if (!this.resident && !engineStatus(flow).running && !refusal)
        oneOff = new Engine(this.fleet, {
          ...this.settings,
          role: "once",
          only: serviceKey(name),
          log: () => undefined,
          quiet: true,
        });
      const results = await awaitResults(() => this.planNow(name, goal), planned, oneOff ?? this.resident);
      const unfollowed =
        oneOff && intent === "sync"
          ? msg("No engine is running, so later changes will not be synced. Start `fairlead sync --watch`.")
          : undefined;
      return { status: "applied", results, warning: (oneOff ?? this.resident)?.elector.problem ?? unfollowed };
    } finally {
      planned.close();
      await oneOff?.stop();
    }
  }

  /** If no kind is given and both kinds have the name, the MultiClusterService is chosen. */
  async identify({ kind, namespace, name }: Asked): Promise<ServiceId> {
    const candidates = SERVICE_KINDS.map((each) => ({ kind: each, namespace, name }));
    const find = () =>
      withReadStatus(
        this.fleet,
        (reader) =>
          candidates.find((id) => declaringObject(reader, id)) ?? servicesNamed(reader, { namespace, name })[0],
      );
    if (!kind) await until(() => !find().loading, LOAD_TIMEOUT_MS);
    return { namespace, name, kind: kind ?? find().result?.kind ?? DEFAULT_KIND };
  }

  private planNow(name: ServiceId, goal: Goal, fleet: FleetReader = this.fleet) {
    const { graceMs, namespaces } = this.settings;
    const now = Date.now();
    const ages = ageing({ now, graceMs, watched: false });
    const { result, loading } = withReadStatus(fleet, (reader) => {
      const planned = planFor(reader, name, now, { ...goal, namespaces, ages });
      reader.read(HUB, "Cluster", CLUSTER_TOPIC);
      return { ...planned, running: engineStatus(planned.flow).running };
    });
    return { ...result, loading, dueAt: ages.dueAt() };
  }

  private async load(name: ServiceId, goal: Goal) {
    // What is left of a deleted service may be in any member.
    const searching = () =>
      goal.intent !== "sync" &&
      this.fleet
        .members()
        .some((member) => this.fleet.read(member, "EndpointSlice", serviceTopic(name)).unknown?.why === "loading");
    await until(() => !this.planNow(name, goal).loading && !searching(), LOAD_TIMEOUT_MS);
    const problem = this.fleet.hubProblem();
    if (problem) throw errorOf(problem);
    const seen = this.planNow(name, goal);
    // An adoption is asked for on the declaration, so it needs one.
    if (!seen.flow.declaration.annotated && (goal.intent === "sync" || goal.adopt || seen.plan.changes.length === 0)) {
      throw new ExpectedError(msg("There is no {kind} {service}.", { kind: name.kind, service: serviceTopic(name) }), {
        status: 404,
        nextStep: msg("`fairlead diagnose` lists the services."),
      });
    }
    return seen;
  }
}
