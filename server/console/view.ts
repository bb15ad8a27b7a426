import { uniq } from "es-toolkit";
import type { ProblemPage, ServiceReport } from "@/core/api/types";
import { offerChanges } from "@/core/change/propose";
import type { Diagnosis } from "@/core/diagnosis/diagnose";
import type { Unknown } from "@/core/fleet/reader";
import type { ServiceId } from "@/core/fleet/service-id";
import { DEFAULT_KIND, SERVICE_KINDS, type ServiceKind } from "@/core/fleet/service-kinds";
import { parseTopic, serviceTopic } from "@/core/fleet/topics";
import { linksOf } from "@/core/flow/links";
import { msg, type Text } from "@/core/language/text";
import type { ServiceName } from "@/core/objects/meta";
import { type Choice, problemsOf } from "@/core/problems/problems";
import { clusterReport } from "@/core/report/cluster-report";
import { clusterViews, withContextChoice } from "@/core/report/clusters";
import type { Filters } from "@/core/report/list";
import { objectRows } from "@/core/report/objects";
import { report } from "@/core/report/report";
import { memo } from "@/core/util/memo";
import { describeLack, forbidden, holdsIn, LIST_CLUSTERS, proxyTo, type Right, type Rights } from "../access/rights";
import { asSeenWithout, membersIn } from "../access/visibility";
import { ExpectedError, errorOf } from "../expected-error";
import { renderOrFail } from "../fleet/diagnoses";
import type { Console } from "./console";
import { formOptionsFor, viewerOf } from "./creating";
import { objectYaml, rightsToOpen } from "./object-yaml";
import { recentAnswer } from "./recent-answers";
import { servicePage } from "./service-pages";
import { snapshotArchive } from "./snapshot";

export type Asked = ServiceName & { kind?: ServiceKind };

/** A report with more provider-consumer links than this is slow to make, so it is cached. Caching all would fill the memory. */
const MANY_LINKS = 200;

function keptIfLarge<T>(compute: (diagnosis: Diagnosis) => T) {
  const kept = memo(compute);
  return (diagnosis: Diagnosis) => (linksOf(diagnosis.flow).length > MANY_LINKS ? kept : compute)(diagnosis);
}

const reportWithRepairs = keptIfLarge((diagnosis) =>
  renderOrFail(diagnosis, (each) => offerChanges(each, report(each))),
);
const objectsOf = keptIfLarge(objectRows);

/** Everything that one user can ask about the fleet. Each answer holds only what their rights cover. */
export class View {
  constructor(
    readonly console: Console,
    readonly rights: Rights,
  ) {}

  hiddenMembers = () => this.rights.hiddenAmong(() => this.console.fleet.members());

  /** Where the user may list each kind of service. Only namespaces that have services are checked. */
  async listable() {
    const namespaces = () => this.namespacesInUse();
    const grants = await Promise.all(
      SERVICE_KINDS.map(async (kind) => ({ kind, where: await this.rights.where("list", kind, namespaces) })),
    );
    return {
      all: grants.every(({ where }) => where === "everywhere"),
      mayList: (kind: ServiceKind, namespace: string) =>
        grants.some((grant) => grant.kind === kind && holdsIn(grant.where, namespace)),
    };
  }

  async diagnoses(): Promise<readonly Diagnosis[]> {
    const [{ all, mayList }, hidden] = await Promise.all([this.listable(), this.hiddenMembers()]);
    const { monitor, graceMs } = this.console;
    if (all && hidden.length === 0) return monitor.all();
    return monitor
      .all()
      .filter(
        ({ flow: { id, declaration } }) =>
          mayList(id.kind, id.namespace) && mayList(id.kind, declaration.exported.namespace),
      )
      .map((each) => asSeenWithout(each, hidden, graceMs));
  }

  async services(filters: Filters) {
    const [diagnoses, scope] = await Promise.all([this.diagnoses(), this.scope()]);
    const { problem } = this.console.status();
    const loading = this.console.isListing();
    const page = servicePage(diagnoses, filters, { scope, loading });
    // An empty list would wrongly say that there are no services.
    if (problem && page.namespaces.length === 0)
      throw new ExpectedError(problem.message, { nextStep: problem.nextStep });
    return { ...page, loading, stale: problem !== undefined };
  }

  /** The kinds that the user may list there. The error is the same whether or not the service exists. */
  async kindsOf({ kind, namespace }: Asked): Promise<ServiceKind[]> {
    const kinds = kind ? [kind] : SERVICE_KINDS;
    const answers = await Promise.all(kinds.map((each) => this.rights.may({ verb: "list", kind: each, namespace })));
    if (!answers.includes(true)) {
      const right = { verb: "list", kind: kind ?? DEFAULT_KIND, namespace } as const;
      // In an outage this says that the right cannot be checked, which is not the same as lacking it.
      await this.rights.demand(right);
      throw forbidden(describeLack(right));
    }
    return kinds.filter((_, index) => answers[index]);
  }

  /** `shared` is the full diagnosis, and must not be sent to the user. `seen` leaves out the members that are hidden from them. */
  async find(asked: Asked) {
    const shared = await this.console.diagnosis(asked, await this.kindsOf(asked));
    if (!shared) {
      const { problem, loading } = this.console.status();
      if (problem || loading) throw hubUnread(problem);
      throw new ExpectedError(
        asked.kind
          ? msg("There is no multi-cluster service {service} of kind {kind}.", {
              service: serviceTopic(asked),
              kind: asked.kind,
            })
          : msg("There is no multi-cluster service {service}.", { service: serviceTopic(asked) }),
        { status: 404, nextStep: msg("It may have been deleted. Look for it in the list of services.") },
      );
    }
    const { id, declaration } = shared.flow;
    await this.rights.demand({ verb: "list", kind: id.kind, namespace: declaration.exported.namespace });
    const hidden = await this.rights.hiddenAmong(() => membersIn(shared));
    return { id, shared, hidden, seen: asSeenWithout(shared, hidden, this.console.graceMs) };
  }

  async service(asked: Asked): Promise<ServiceReport> {
    return (await this.serviceParts(asked)).report();
  }

  /** A service's report, and all that it is made from: a diagnosis that many users share, and this user's own fields. */
  async serviceParts(asked: Asked) {
    const { id, shared, seen, hidden } = await this.find(asked);
    const other = this.console.monitor.named(id).find((each) => each.flow.id.kind !== shared.flow.id.kind)?.flow.id;
    const personal = {
      otherKind:
        other && (await this.rights.may({ verb: "list", kind: other.kind, namespace: id.namespace }))
          ? other.kind
          : undefined,
      denied: this.rights.viewer && this.console.options.writer && (await this.denials(id, hidden)),
    };
    return { seen, personal, report: (): ServiceReport => ({ ...reportWithRepairs(seen), ...personal }) };
  }

  async denials(id: ServiceId, hidden: string[]) {
    const [edit, remove] = await Promise.all([
      this.rights.lack({ verb: "patch", ...id }),
      this.rights.lack({ verb: "delete", ...id }),
    ]);
    // Sync needs every member to be visible, because its preview must show all that the engine would write.
    return { edit, delete: remove, sync: edit ?? (hidden[0] && describeLack(proxyTo(hidden[0]))) };
  }

  objects = async (asked: Asked) => objectsOf((await this.find(asked)).seen);

  async objectYaml(asked: Asked, key: string) {
    const { seen } = await this.find(asked);
    const objects = objectsOf(seen);
    await this.rights.demand(...rightsToOpen(objects.find((each) => each.key === key)));
    return objectYaml(this.console.fleet, this.console.live, { flow: seen.flow, objects }, key);
  }

  async snapshot(name?: ServiceName, besides: Record<string, string> = {}): Promise<Buffer> {
    const problem = this.console.live?.hubProblem();
    const hidden = name ? (await this.find(name)).hidden : await this.hiddenMembers();
    if (problem) throw errorOf(problem);
    return snapshotArchive(this.console, { hidden, ...(await this.listable()) }, name, besides);
  }

  /** Throws unless the user may see every service and every member cluster. */
  async demandWholeFleet(): Promise<void> {
    await this.rights.demand(
      ...SERVICE_KINDS.map((kind): Right => ({ verb: "list", kind })),
      ...(await this.hiddenMembers()).map(proxyTo),
    );
  }

  async clusters() {
    await this.rights.demand(LIST_CLUSTERS);
    const { fleet, live } = this.console;
    const hidden = await this.hiddenMembers();
    return clusterViews(fleet, (cluster) => fleet.contact(cluster)).map((each) => {
      if (each.role !== "member") return each;
      if (hidden.includes(each.name)) return { ...each, hidden: describeLack(proxyTo(each.name)) };
      return live && !this.rights.viewer ? withContextChoice(each, live.routes.chosenContext(each.name)) : each;
    });
  }

  async cluster(name: string) {
    const cluster = (await this.clusters()).find((each) => each.role === "member" && each.name === name);
    const { problem, loading } = this.console.status();
    if (!cluster && (problem || loading)) throw hubUnread(problem);
    if (!cluster) throw new ExpectedError(msg("No member named {name} is known.", { name }), { status: 404 });
    const [diagnoses, scope] = await Promise.all([this.diagnoses(), this.scope()]);
    return {
      cluster,
      ...clusterReport(diagnoses, cluster, { scope, loading: this.console.isListing() }),
    };
  }

  async problems(choice: Choice): Promise<ProblemPage> {
    const [listsClusters, diagnoses, scope] = await Promise.all([
      this.rights.may(LIST_CLUSTERS),
      this.diagnoses(),
      this.scope(),
    ]);
    return recentAnswer(diagnoses, ["problems", listsClusters, scope, choice], async () => ({
      ...problemsOf(this.console.survey(diagnoses, listsClusters ? await this.clusters() : []), choice),
      loading: this.console.isReading(),
      scope,
    }));
  }

  /** Why this user's list of services may be incomplete. It does not reveal whether any service is really missing. */
  async scope(): Promise<Text | undefined> {
    const { live } = this.console;
    if (!live) return msg("Only what the snapshot holds is counted.");
    if (live.hubProblem()) return msg("The control plane cannot be read, so the list of services may be out of date.");
    if (!(await this.listable()).all) return msg("Only the services that you may list are counted.");
    const { namespaces } = live.routes;
    return namespaces && msg("Only the namespaces that --namespace names are counted.");
  }

  formOptions = async (chosen?: string) =>
    formOptionsFor(this.console.fleet, this.rights, await this.hiddenMembers(), chosen);

  viewer = () => viewerOf(this.console.fleet, this.rights);

  /** The topics (`namespace/name`), among those given, of the services that the user may list. */
  async visibleTopics(topics: string[]): Promise<string[]> {
    const namespaces = () => uniq(topics.map((topic) => parseTopic(topic).namespace));
    const places = await Promise.all(SERVICE_KINDS.map((kind) => this.rights.where("list", kind, namespaces)));
    return topics.filter((topic) => places.some((each) => holdsIn(each, parseTopic(topic).namespace)));
  }

  private namespacesInUse = () =>
    uniq(this.console.monitor.all().flatMap(({ flow }) => [flow.id.namespace, flow.declaration.exported.namespace]));
}

const hubUnread = (problem: Unknown | undefined) =>
  new ExpectedError(problem?.message ?? msg("The control plane is still being read."), { ...problem, status: 503 });
