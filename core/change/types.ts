import { z } from "zod";
import type { ServiceReport } from "../api/types";
import { SERVICE_KINDS } from "../fleet/service-kinds";
import type { Operation } from "../form/operations";
import type { Proposal } from "../form/proposal";
import { serviceForm } from "../form/service-form";
import type { Text } from "../language/text";
import { completeForm } from "../mechanisms/complete-form";

const serviceId = z.object({
  kind: z.enum(SERVICE_KINDS),
  namespace: z.string().min(1),
  name: z.string().min(1),
});

/**
 * Something that a user wants changed on the control plane. The server works out the writes; the browser never sends
 * one.
 */
export const changeRequest = z.discriminatedUnion("type", [
  z.object({ type: z.literal("create"), form: completeForm }),
  /** `baseline` is the form as it was when the user began. */
  z.object({ type: z.literal("edit"), form: completeForm, baseline: serviceForm }),
  z.object({ type: z.literal("delete"), id: serviceId }),
  z.object({ type: z.literal("repair"), id: serviceId, code: z.string(), cluster: z.string().optional() }),
]);

export type ChangeRequest = z.output<typeof changeRequest>;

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
