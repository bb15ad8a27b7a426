import { type ServiceId, serviceKey } from "@/core/fleet/service-id";
import type { Purpose } from "@/core/history/edits";
import { EDITED_KINDS } from "@/core/history/versions";
import type { OwnWrite } from "../actor";
import { type HistoryRecord, revisionOf } from "./records";

/** A write that Fairlead made for a user. The console's watch brings the diff, unless it is of an object that is not watched. */
export function recordOfWrite(service: ServiceId, write: OwnWrite, purpose: Purpose, at: number): HistoryRecord {
  const { verb, kind, metadata, member } = write;
  if (!member && EDITED_KINDS.includes(kind))
    return { type: "own-write", at, revision: revisionOf(metadata, verb === "delete"), ...purpose };
  return {
    ...purpose,
    type: "change",
    at,
    verb: verb === "patch" ? "update" : verb,
    object: { kind, namespace: metadata.namespace, name: metadata.name },
    services: [serviceKey(service)],
  };
}
