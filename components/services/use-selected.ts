import { useCallback, useState } from "react";
import { MAX_BATCH } from "@/core/change/batch-limit";
import { parseServiceKey, type ServiceId, serviceKey } from "@/core/fleet/service-id";

/** The rows that are ticked. They stay ticked on another page or under another filter. */
export function useSelected() {
  const [keys, setKeys] = useState<ReadonlySet<string>>(new Set());
  const set = useCallback((ids: ServiceId[], on: boolean) => {
    const changed = new Set(ids.map(serviceKey));
    setKeys((before) => new Set(on ? [...before, ...changed] : [...before].filter((key) => !changed.has(key))));
  }, []);
  return {
    ids: [...keys].map(parseServiceKey),
    tooMany: keys.size > MAX_BATCH,
    has: (id: ServiceId) => keys.has(serviceKey(id)),
    set,
  };
}

export type Selected = ReturnType<typeof useSelected>;
