import type { Facts } from "../fleet/facts";
import { HUB, latest } from "../fleet/reader";
import type { Work } from "../objects/karmada";
import type { EndpointSlice } from "../objects/kubernetes";
import { changedAt, createdAt, named } from "../objects/meta";
import { readyIn, sameReadyEndpoints } from "../objects/slices";
import { applyFailure, executionNamespace, workName } from "../objects/works";
import { sortedUnique, unique } from "../util/collections";
import { copyName, karmadaCopyName } from "./copies";
import type { Break, Declaration, Link } from "./types";

/** A slice as one stage holds it. */
interface Held {
  slice: EndpointSlice;
  work?: Work;
}

interface Stage {
  name: Break["stage"];
  /** By the name of the source slice. Undefined when the stage could not be read. */
  held: Map<string, Held> | undefined;
  objectFor(sourceName: string): Break["object"];
}

function stagesOf(facts: Facts, link: Omit<Link, "breaks">): Stage[] {
  const { id } = facts;
  const { provider, consumer } = link;
  const prefix = karmadaCopyName(id, provider.cluster, "");
  const bySource = (held: Held[] | undefined, strip: string) =>
    held &&
    new Map(
      held
        .filter(({ slice }) => slice.metadata.name.startsWith(strip))
        .map((each) => [each.slice.metadata.name.slice(strip.length), each]),
    );
  const work = (cluster: string, slice: string): Break["object"] => ({
    cluster: HUB,
    kind: "Work",
    namespace: executionNamespace(cluster),
    name: workName("EndpointSlice", id.namespace, slice),
  });
  const copy = (cluster: string, source: string): Break["object"] => ({
    cluster,
    kind: "EndpointSlice",
    namespace: id.namespace,
    name: prefix + source,
  });
  const imports = id.kind === "ServiceImport";
  const hubSlices = imports ? latest(facts.ofService(HUB, "EndpointSlice")) : undefined;
  const names = provider.collected?.map(({ slice }) => prefix + slice.metadata.name) ?? [];
  return [
    {
      name: "collected",
      held: bySource(provider.collected, ""),
      objectFor: (source) => work(provider.cluster, source),
    },
    {
      name: "collected",
      held:
        provider.collected &&
        bySource(
          hubSlices && names.flatMap((name) => named(hubSlices, name) ?? []).map((slice) => ({ slice })),
          prefix,
        ),
      objectFor: (source) => copy(HUB, source),
    },
    {
      name: "dispatched",
      held: bySource(link.dispatched, prefix),
      objectFor: (source) => work(consumer, imports ? prefix + source : source),
    },
    {
      name: "delivered",
      held: bySource(
        link.copies?.filter(({ writer }) => writer === "karmada"),
        prefix,
      ),
      objectFor: (source) => copy(consumer, source),
    },
  ];
}

const hasReady = (held: Held | undefined) => held !== undefined && readyIn(held.slice).length > 0;

function compare(
  before: Held | undefined,
  after: Held | undefined,
): Pick<Break, "fault" | "since" | "message"> | undefined {
  const origin = before?.work ?? before?.slice;
  if (!hasReady(before) && !hasReady(after)) return undefined;
  if (!before) return { fault: "leftover" };
  if (after && sameReadyEndpoints(before.slice, after.slice)) return undefined;
  const message = applyFailure(before.work);
  if (message) return { fault: "refused", message, since: createdAt(origin) };
  return after ? { fault: "differs", since: changedAt(origin) } : { fault: "absent", since: createdAt(origin) };
}

/** Dead endpoints that Karmada's chain does not account for, as in a copy of ours that no engine follows. */
export function unexplainedBreaks({ id }: Facts, { stale, consumer }: Omit<Link, "breaks">): Break[] {
  return sortedUnique(stale.map(({ slice }) => slice.metadata.name)).map((name) => ({
    stage: "delivered",
    fault: "differs",
    sliceName: name,
    object: { cluster: consumer, kind: "EndpointSlice", namespace: id.namespace, name },
  }));
}

/** Follows each of the provider's slices to the consumer, passing over the stages that were not read. */
export function findBreaks(facts: Facts, link: Omit<Link, "breaks">): Break[] {
  const { provider } = link;
  const breaks: Break[] = [];
  let previous = provider.verified
    ? new Map<string, Held>(provider.sources?.map((slice) => [slice.metadata.name, { slice }]))
    : undefined;
  for (const { name: stage, held, objectFor } of stagesOf(facts, link)) {
    if (!held) continue;
    for (const sliceName of previous ? sortedUnique([...previous.keys(), ...held.keys()]) : []) {
      const found = compare(previous?.get(sliceName), held.get(sliceName));
      if (found) breaks.push({ stage, sliceName, object: objectFor(sliceName), ...found });
    }
    previous = held;
  }
  // With the consumer out of sight, a Work that failed is the only sign of a failed delivery.
  for (const { work, slice } of link.copies ? [] : (link.dispatched ?? [])) {
    const message = applyFailure(work);
    if (!message || !hasReady({ slice })) continue;
    const sliceName = slice.metadata.name.slice(karmadaCopyName(facts.id, provider.cluster, "").length);
    const object = {
      cluster: link.consumer,
      kind: "EndpointSlice",
      namespace: facts.id.namespace,
      name: slice.metadata.name,
    } as const;
    breaks.push({ stage: "delivered", fault: "refused", sliceName, object, message, since: createdAt(work) });
  }
  return breaks;
}

/** Without Karmada, nothing lies between a source and our copy of it. */
export function uncopied(
  { id }: Facts,
  { consumerServiceName }: Declaration,
  { missing, provider, consumer }: Omit<Link, "breaks">,
): Break[] {
  return unique(missing.map(({ slice }) => slice)).map((source) => ({
    stage: "delivered",
    fault: "absent",
    sliceName: source.metadata.name,
    since: changedAt(source),
    object: {
      cluster: consumer,
      kind: "EndpointSlice",
      namespace: id.namespace,
      name: copyName(consumerServiceName, provider.cluster, source),
    },
  }));
}
