import { HUB } from "@/core/fleet/reader";
import { EDITED_KINDS, hubObjectKey, type Sighted, sightingOf } from "@/core/history/versions";
import { intern } from "../fleet/intern";
import type { LiveFleet } from "../fleet/live-fleet";
import { guarded } from "../unexpected";

/** The latest version of each object on the control plane whose changes are recorded. The store trims too much for a diff. */
export class HubObjects {
  readonly current = new Map<string, Sighted>();

  /** `onChange` is given the key of an object that has been written or has gone. */
  constructor(fleet: LiveFleet, onChange: (key: string) => void) {
    fleet.onHubObject = (kind, raw) => {
      if (!EDITED_KINDS.includes(kind)) return;
      guarded(`recording a change to a ${kind}`, () => {
        const sighted = sightingOf(kind, raw);
        // Most objects of a kind have the same fields.
        for (const write of sighted.writes) write.fields = write.fields && intern(write.fields);
        const key = hubObjectKey(sighted.version);
        this.current.set(key, sighted);
        onChange(key);
      });
    };
    // A deletion that a watch missed shows only in the store, when it takes the next list.
    fleet.store.subscribe(({ cluster, kind, object }) => {
      if (
        cluster !== HUB ||
        !object ||
        !EDITED_KINDS.includes(kind) ||
        fleet.store.hasRevision(HUB, kind, object.metadata)
      )
        return;
      const key = hubObjectKey({ kind, ...object.metadata });
      if (this.current.delete(key)) onChange(key);
    });
  }
}
