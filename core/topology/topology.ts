import { sortBy } from "es-toolkit";
import { LRUCache } from "lru-cache";
import type { Arrow, Remark, Topology, TopologyNode } from "../api/types";
import type { Diagnosis } from "../diagnosis/diagnose";
import { serviceTopic } from "../fleet/topics";
import { msg, type Text } from "../language/text";
import { groupBy, sortedUnique } from "../util/collections";
import { memo } from "../util/memo";
import { arrowsOf } from "./arrows";
import { type Filters, filtered } from "./filters";
import { type Folding, foldingOf, isRegionId } from "./folding";
import type { Member } from "./members";
import { worse, worstFirst } from "./states";
import { noUsage, statusOf, type Usage, usageOf } from "./usage";

export interface Choice extends Filters {
  fold?: string;
}

const SUGGESTIONS = 50;

type Sums = Pick<Topology, "services" | "namespaces" | "suggestions"> & { arrows: Arrow[]; usages: Map<string, Usage> };

/** Every open tab asks again and again, so the sums are kept until a service changes. */
const sumsOf = memo((_: readonly Diagnosis[]) => new LRUCache<string, Sums>({ max: 8 }));

function sum(all: readonly Diagnosis[], filters: Filters, { nodeOf }: Folding): Sums {
  const diagnoses = filtered(all, filters);
  return {
    arrows: arrowsOf(diagnoses, nodeOf),
    usages: usageOf(diagnoses, nodeOf),
    services: diagnoses.length,
    namespaces: sortedUnique(all.map(({ flow }) => flow.id.namespace)),
    suggestions: sortedUnique(diagnoses.map(({ flow }) => serviceTopic(flow.id))).slice(0, SUGGESTIONS),
  };
}

/** A folded region hides no fault: it names each, with its cluster. */
const faultsAmong = (members: Member[]): Remark[] =>
  worstFirst(
    sortBy(members, [({ out }) => Number(!out), ({ causeIsShared }) => Number(!causeIsShared)]).flatMap(
      ({ name, faults }) =>
        faults.map((fault) => ({ ...fault, text: msg("{cluster}: {fault}", { cluster: name, fault: fault.text }) })),
    ),
  );

function nodeOf(id: string, members: [Member, ...Member[]], folding: Folding): Omit<TopologyNode, keyof Used> {
  const region = folding.regionOf(members[0].name);
  const causeIsShared = members.some((member) => member.causeIsShared);
  const causes = members.flatMap((member) => (member.causeIsShared === causeIsShared && member.cause) || []);
  const folded = isRegionId(id) ? folding.regions.find(({ name }) => name === region) : undefined;
  return {
    id,
    title: folded?.title ?? id,
    region,
    clusters: members.map(({ name }) => name),
    cause: causes.length > 0 ? causes.reduce(worse) : undefined,
    causeIsShared,
    out: members.some(({ out }) => out),
    faults: folded ? faultsAmong(members) : members[0].faults,
  };
}

type Used = Pick<TopologyNode, "status" | "provides" | "calls">;

/** `partial` says that there may be more services than these, and `scope` says why. */
export function topologyOf(
  diagnoses: readonly Diagnosis[],
  members: Member[],
  { fold, ...filters }: Choice,
  { scope, loading = false, partial = false }: { scope?: Text; loading?: boolean; partial?: boolean } = {},
): Topology {
  const folding = foldingOf(members, fold);
  const groups = groupBy(members, ({ name }) => folding.nodeOf(name));
  const key = JSON.stringify([filters, members.map(({ name }) => folding.nodeOf(name))]);
  const sums = sumsOf(diagnoses).get(key) ?? sum(diagnoses, filters, folding);
  sumsOf(diagnoses).set(key, sums);
  const { usages, arrows, ...rest } = sums;
  const place = ({ region }: Pick<TopologyNode, "region">) => folding.regions.findIndex(({ name }) => name === region);
  const nodes = [...groups].map(([id, group]): TopologyNode => {
    const usage = usages.get(id) ?? noUsage();
    const status = statusOf(usage, { partial: partial || loading, filtered: Object.values(filters).some(Boolean) });
    return { ...nodeOf(id, group, folding), status, provides: usage.provides, calls: usage.calls };
  });
  return {
    regions: folding.regions,
    nodes: nodes.sort((a, b) => place(a) - place(b)),
    arrows,
    ...rest,
    scope,
    loading,
  };
}
