import type { Facts } from "../../fleet/facts";
import { HUB, latest } from "../../fleet/reader";
import { karmadaCopyName } from "../../flow/copies";
import type { Break, LinkState } from "../../flow/types";
import type { Work } from "../../objects/karmada";
import type { EndpointSlice } from "../../objects/kubernetes";
import { changedAt, createdAt, named } from "../../objects/meta";
import { readyIn, sameReadyEndpoints } from "../../objects/slices";
import { applyFailure, executionNamespace, workName } from "../../objects/works";
import { sortedUnique } from "../../util/collections";

/** A slice as one stage holds it. */
interface StagedSlice {
  slice: EndpointSlice;
  work?: Work;
}

interface Stage {
  name: Break["stage"];
  /** By the name of the source slice. Undefined when the stage could not be read. */
  held: Map<string, StagedSlice> | undefined;
  objectFor(sourceName: string): Break["object"];
}

/** The stages through which Karmada passes a slice. Each mechanism lists those that it has. */
export function stagesOf(facts: Facts, link: LinkState) {
  const { id } = facts;
  const { provider, consumer } = link;
  const prefix = karmadaCopyName(id, provider.cluster, "");
  const bySource = (held: StagedSlice[] | undefined, strip: string) =>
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
  return {
    collected: (): Stage => ({
      name: "collected",
      held: bySource(provider.collected, ""),
      objectFor: (source) => work(provider.cluster, source),
    }),
    copiedToControlPlane(): Stage {
      const slices = latest(facts.ofService(HUB, "EndpointSlice"));
      const copies =
        slices && provider.collected?.flatMap(({ slice }) => named(slices, prefix + slice.metadata.name) ?? []);
      return {
        name: "collected",
        held: bySource(
          copies?.map((slice) => ({ slice })),
          prefix,
        ),
        objectFor: (source) => copy(HUB, source),
      };
    },
    dispatched: (workNamedAfter: "source" | "copy"): Stage => ({
      name: "dispatched",
      held: bySource(link.dispatched, prefix),
      objectFor: (source) => work(consumer, workNamedAfter === "copy" ? prefix + source : source),
    }),
    delivered: (): Stage => ({
      name: "delivered",
      held: bySource(
        link.copies?.filter(({ writer }) => writer === "karmada"),
        prefix,
      ),
      objectFor: (source) => copy(consumer, source),
    }),
  };
}

const holdsReady = (held: StagedSlice | undefined) => held !== undefined && readyIn(held.slice).length > 0;

function compare(
  before: StagedSlice | undefined,
  after: StagedSlice | undefined,
): Pick<Break, "fault" | "since" | "message"> | undefined {
  const origin = before?.work ?? before?.slice;
  if (!holdsReady(before) && !holdsReady(after)) return undefined;
  if (!before) return { fault: "leftover" };
  if (after && sameReadyEndpoints(before.slice, after.slice)) return undefined;
  const message = applyFailure(before.work);
  if (message) return { fault: "refused", message, since: createdAt(origin) };
  return after ? { fault: "differs", since: changedAt(origin) } : { fault: "absent", since: createdAt(origin) };
}

/** Follows each of the provider's slices to the consumer, passing over the stages that were not read. */
export function findBreaks(facts: Facts, link: LinkState, stages: Stage[]): Break[] {
  const { provider } = link;
  const breaks: Break[] = [];
  let previous = provider.verified
    ? new Map<string, StagedSlice>(provider.sources?.map((slice) => [slice.metadata.name, { slice }]))
    : undefined;
  for (const { name: stage, held, objectFor } of stages) {
    if (!held) continue;
    for (const sliceName of previous ? sortedUnique([...previous.keys(), ...held.keys()]) : []) {
      const found = compare(previous?.get(sliceName), held.get(sliceName));
      if (found) breaks.push({ stage, sliceName, object: objectFor(sliceName), ...found });
    }
    previous = held;
  }
  // With a consumer that cannot be read, a Work that failed is the only sign of a failed delivery.
  for (const { work, slice } of link.copies ? [] : (link.dispatched ?? [])) {
    const message = applyFailure(work);
    if (!message || !holdsReady({ slice })) continue;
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
