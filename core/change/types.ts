import { z } from "zod";
import { serviceId } from "../api/basics";
import type { ServiceReport } from "../api/types";
import type { Operation } from "../form/operations";
import type { Proposal } from "../form/proposal";
import { CLUSTER_FIELDS, serviceForm } from "../form/service-form";
import type { Text } from "../language/text";
import { completeForm, idOfForm } from "../mechanisms/complete-form";

export const roleChange = z.object({
  type: z.literal("role"),
  verb: z.enum(["add", "remove"]),
  field: z.enum(CLUSTER_FIELDS),
  cluster: z.string().min(1),
});

export const optInChange = z.object({ type: z.literal("opt-in"), sync: z.boolean() });

/** Without a cluster, it mends the service's first finding of the code. */
export const repairChange = z.object({ type: z.literal("repair"), code: z.string(), cluster: z.string().optional() });

export const drainChange = z.object({ type: z.enum(["drain", "restore"]), cluster: z.string().min(1) });

export type DrainChange = z.output<typeof drainChange>;
export type RoleChange = z.output<typeof roleChange>;

/**
 * Something that a user wants changed on the control plane. The server works out the writes; the browser never sends
 * one.
 */
export const changeRequest = z.discriminatedUnion("type", [
  z.object({ type: z.literal("create"), form: completeForm }),
  /** `baseline` is the form as it was when the user began. */
  z.object({ type: z.literal("edit"), form: completeForm, baseline: serviceForm }),
  roleChange.extend({ id: serviceId }),
  optInChange.extend({ id: serviceId }),
  z.object({ type: z.literal("delete"), id: serviceId }),
  repairChange.extend({ id: serviceId }),
  drainChange.extend({ id: serviceId }),
]);

export type ChangeRequest = z.output<typeof changeRequest>;

export const idOfRequest = (request: ChangeRequest) => ("form" in request ? idOfForm(request.form) : request.id);

export interface CheckedProposal extends Proposal {
  /** The service as it would be. */
  outcome?: ServiceReport;
}

interface OperationView {
  verb: Operation["verb"];
  title: Text;
  /** Lines of YAML, each starting with `+`, `-` or a space. */
  diff: string[];
}

export interface Review extends Omit<CheckedProposal, "operations" | "manifests" | "awaitedCrds"> {
  operations: OperationView[];
  yaml: string;
  /** A hash of the operations, so that a commit does only what was reviewed. */
  signature: string;
}

export type Committed =
  | { status: "done"; renamedTo?: string }
  | { status: "changed" }
  | { status: "partial"; done: Text[]; failed: Text; reason: Text };
