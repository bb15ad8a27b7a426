import { hash } from "node:crypto";
import { LRUCache } from "lru-cache";
import { ANNOTATION } from "@/core/objects/keys";
import type { FleetObject } from "@/core/objects/kinds";
import type { Metadata } from "@/core/objects/meta";
import type { WireObject, Write } from "@/core/plan/types";
import { canonicalJson } from "@/core/util/collections";
import { memo } from "@/core/util/memo";

const MAX_OBJECTS = 100_000;
/** What someone edits or deletes now and then is restored at once. */
const FREE_REPEATS = 3;
const FIRST_PAUSE_MS = 2000;
const MAX_PAUSE_MS = 300_000;
/** A fight is over once nothing had to be repeated for this long. */
const PEACE_MS = 2 * MAX_PAUSE_MS;

interface LastWrite {
  content: string;
  /** What the apiserver made of it. */
  stored?: FleetObject;
  repeats: number;
  repeatedAt: number;
}

/** What a write asks for, whether it creates or updates, and whenever it was planned. */
const contentOf = memo((write: Write) => {
  if (write.verb === "delete") return "deletion";
  const body = write.body as Partial<WireObject> & { spec?: { workload?: { manifests: WireObject[] } } };
  const { metadata, ...rest } = body.spec?.workload?.manifests[0] ?? body;
  const { [ANNOTATION.syncedAt]: _, ...annotations } = metadata?.annotations ?? {};
  return hash("sha1", JSON.stringify([metadata?.labels, annotations, rest]), "base64");
});

/** A new status or revision leaves an object as we wrote it. */
function stateOf(object: FleetObject): string {
  const { uid, labels, annotations } = object.metadata as Metadata;
  return canonicalJson({ ...object, status: undefined, metadata: { uid, labels, annotations } });
}

const keyOf = ({ cluster, kind, namespace, name }: Write) => `${cluster} ${kind} ${namespace}/${name}`;

/** Remembers the last write to each object, so that the engine fights neither a webhook nor a controller. */
export class Repeats {
  private readonly last = new LRUCache<string, LastWrite>({ maxSize: MAX_OBJECTS, sizeCalculation: () => 1 });

  record(service: string, write: Write, stored: FleetObject | undefined): void {
    const key = `${service} ${keyOf(write)}`;
    const [previous, content, now] = [this.last.get(key), contentOf(write), Date.now()];
    const fight = previous && now - previous.repeatedAt < PEACE_MS ? previous : { repeats: 0, repeatedAt: 0 };
    const { repeats, repeatedAt } =
      previous?.content === content ? { repeats: fight.repeats + 1, repeatedAt: now } : fight;
    this.last.set(key, { content, stored, repeats, repeatedAt });
  }

  /**
   * Why a write should not be made now, and until when. If the object is still as our last write left it, and the plan
   * asks for that very write again, then the apiserver altered it and would do so again.
   */
  objection(service: string, write: Write, current: () => FleetObject | undefined) {
    const last = this.last.get(`${service} ${keyOf(write)}`);
    if (!last || last.content !== contentOf(write)) return undefined;
    const object = last.stored && current();
    if (object && last.stored && (object === last.stored || stateOf(object) === stateOf(last.stored)))
      return { cause: "altered", until: Infinity } as const;
    if (last.repeats < FREE_REPEATS) return undefined;
    const until = last.repeatedAt + Math.min(FIRST_PAUSE_MS * 2 ** (last.repeats - FREE_REPEATS), MAX_PAUSE_MS);
    return until > Date.now() ? ({ cause: "contested", until } as const) : undefined;
  }
}
