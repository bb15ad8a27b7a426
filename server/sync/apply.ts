import { type FleetObject, parseObject } from "@/core/objects/kinds";
import type { Precondition, Write } from "@/core/plan/types";
import { ExpectedError, isExpected, messageOf } from "../expected-error";
import type { ConnectedFleet } from "../fleet/connected-fleet";
import type { ApiClient } from "../kube/client";
import { objectPath } from "../kube/paths";

const WRITE_TIMEOUT_MS = 10_000;
/**
 * Turns off the apiserver's tracking of field managers, which is a large part of an update's cost. Only we write to a
 * copy.
 */
const UNTRACKED = { managedFields: [{}] };

function send(client: ApiClient, write: Write, signal: AbortSignal): Promise<object> {
  const path = objectPath(write.kind, write.namespace, write.verb === "create" ? undefined : write.name);
  const options = { signal, timeoutMs: WRITE_TIMEOUT_MS };
  switch (write.verb) {
    case "create":
      return client.request("POST", path, { ...options, body: write.body });
    case "delete":
      return client.request("DELETE", path, {
        ...options,
        body: { apiVersion: "v1", kind: "DeleteOptions", preconditions: write.expect },
      });
    default:
      return client.request(write.verb === "patch" ? "PATCH" : "PUT", path, {
        ...options,
        body: {
          ...write.body,
          metadata: { ...write.body.metadata, ...write.expect, ...(write.kind === "EndpointSlice" ? UNTRACKED : {}) },
        },
      });
  }
}

/** A 404 proves that an object is gone only if it names that object, and not a namespace or a cluster. */
const provesAbsence = (error: unknown, name: string) =>
  isExpected(error) &&
  error.details.status === 404 &&
  error.details.body?.details?.name === name &&
  !["clusters", "namespaces"].includes(error.details.body.details.kind ?? "");

/** The object that a write is aimed at, as the store has it. */
export const targetOf = (fleet: ConnectedFleet, topic: string, { cluster, kind, namespace, name }: Write) =>
  fleet.store
    .read(cluster, kind, topic)
    ?.items?.find(({ metadata }) => metadata.name === name && metadata.namespace === namespace);

interface Occasion {
  fleet: ConnectedFleet;
  topic: string;
  signal: AbortSignal;
  /** Checked just before the write starts. */
  mayWrite(): boolean;
}

/**
 * Makes a write, on the condition that its object is as it was planned. Returns what the apiserver has stored, or
 * undefined if the write was not started.
 */
export async function applyWrite(
  { fleet, topic, signal, mayWrite }: Occasion,
  write: Write,
): Promise<{ stored?: FleetObject } | undefined> {
  const { cluster, kind, name } = write;
  const client = await fleet.connect(cluster);
  if (!mayWrite()) return undefined;
  const response = await send(client, write, signal).catch((error) => {
    if (!provesAbsence(error, name)) throw error;
    // Someone deleted it just now. The watch will say so, and the next plan makes it again.
    if (write.verb !== "delete") throw new ExpectedError(messageOf(error), { status: 409, cause: error });
  });
  const { metadata } = (response ?? {}) as { metadata?: Precondition & { finalizers?: string[] } };
  const known = targetOf(fleet, topic, write);
  if (response && metadata && (write.verb !== "delete" || metadata.finalizers?.length)) {
    if (known?.metadata.resourceVersion === metadata.resourceVersion) return { stored: known };
    const stored = parseObject(kind, response);
    fleet.store.recordWrite(cluster, stored);
    return { stored };
  }
  if (known && write.verb === "delete" && known.metadata.uid === write.expect.uid)
    fleet.store.put(cluster, known, false);
  return {};
}
