import { parseObject } from "@/core/objects/kinds";
import { named } from "@/core/objects/meta";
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

function send(client: ApiClient, write: Write, expect: Precondition | undefined, signal: AbortSignal): Promise<object> {
  const path = objectPath(write.kind, write.namespace, write.verb === "create" ? undefined : write.name);
  const options = { signal, timeoutMs: WRITE_TIMEOUT_MS };
  switch (write.verb) {
    case "create":
      return client.request("POST", path, { ...options, body: write.body });
    case "delete":
      return client.request("DELETE", path, {
        ...options,
        body: { apiVersion: "v1", kind: "DeleteOptions", preconditions: expect },
      });
    default:
      return client.request(write.verb === "patch" ? "PATCH" : "PUT", path, {
        ...options,
        body: {
          ...write.body,
          metadata: { ...write.body.metadata, ...expect, ...(write.kind === "EndpointSlice" ? UNTRACKED : {}) },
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

interface Batch {
  fleet: ConnectedFleet;
  topic: string;
  signal: AbortSignal;
  /** Checked before each write starts. */
  mayWrite(): boolean;
  onWritten(index: number): void;
}

/** Applies writes in order, each on the condition that its object is as it was planned. Stops at the first failure. */
export async function applyWrites(
  { fleet, topic, signal, mayWrite, onWritten }: Batch,
  writes: Write[],
): Promise<void> {
  const written = new Map<string, Precondition>();
  for (const [index, write] of writes.entries()) {
    const { cluster, kind, name } = write;
    const client = await fleet.connect(cluster);
    if (!mayWrite()) return;
    const expect = write.verb === "create" ? undefined : (written.get(`${kind} ${name}`) ?? write.expect);
    const response = await send(client, write, expect, signal).catch((error) => {
      if (!provesAbsence(error, name)) throw error;
      // Someone deleted it just now. The watch will say so, and the next plan makes it again.
      if (write.verb !== "delete") throw new ExpectedError(messageOf(error), { status: 409, cause: error });
    });
    const { metadata } = (response ?? {}) as { metadata?: Precondition & { finalizers?: string[] } };
    if (response && metadata && (write.verb !== "delete" || metadata.finalizers?.length)) {
      written.set(`${kind} ${name}`, { uid: metadata.uid, resourceVersion: metadata.resourceVersion });
      if (!fleet.store.hasRevision(cluster, kind, metadata))
        fleet.store.recordWrite(cluster, parseObject(kind, response));
    } else {
      const gone = named(
        fleet.store.read(cluster, kind, topic)?.items?.filter((object) => object.metadata.uid === expect?.uid),
        name,
      );
      if (gone) fleet.store.put(cluster, gone, false);
    }
    onWritten(index);
  }
}
