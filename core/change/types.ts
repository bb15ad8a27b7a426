import { z } from "zod";
import { type Field, serviceForm } from "../form/service-form";
import type { Text } from "../language/text";
import type { FleetObject, Kind } from "../objects/kinds";
import type { ServiceReport } from "../report/types";

const serviceId = z.object({
  kind: z.enum(["MultiClusterService", "ServiceImport"]),
  namespace: z.string().min(1),
  name: z.string().min(1),
});

/** Something that a user wants changed on the control plane. The server works out the writes; the browser never sends one. */
export const changeRequest = z.discriminatedUnion("type", [
  z.object({ type: z.literal("create"), form: serviceForm }),
  /** `baseline` is the form as it was when the user began. */
  z.object({ type: z.literal("edit"), form: serviceForm, baseline: z.object({ ...serviceForm.shape }) }),
  z.object({ type: z.literal("delete"), id: serviceId }),
  z.object({ type: z.literal("repair"), id: serviceId, code: z.string(), cluster: z.string().optional() }),
]);

export type ChangeRequest = z.output<typeof changeRequest>;

export interface NewObject {
  apiVersion: string;
  kind: Kind;
  metadata: { name: string; namespace?: string; labels?: Record<string, string>; annotations?: Record<string, string> };
  spec?: object;
}

/** `seen` is the object as the change was worked out from it. `cluster` is set only for one in a member. */
export type Operation =
  | { verb: "create"; body: NewObject }
  | { verb: "patch"; seen: FleetObject; body: { metadata?: object; spec?: object } }
  | { verb: "delete"; seen: FleetObject; cluster?: string };

/** An error blocks, and a warning needs a tick. */
export interface Check {
  /** Stays the same while the problem does, so that a tick survives a change of counts. */
  key: string;
  severity: "error" | "warning" | "info";
  message: Text;
  fix?: Text;
  field?: Field;
}

export interface Proposal {
  operations: Operation[];
  checks: Check[];
  /** What follows from it, in sentences. */
  effects: Text[];
  /** The service as it would be. */
  outcome?: ServiceReport;
  /** The whole set, for those who deploy from Git. */
  manifests?: NewObject[];
  /** CRDs that must have reached these clusters before anything but their own policies is written. Karmada would not try twice. */
  awaitedCrds?: { kind: "ServiceExport" | "ServiceImport"; cluster: string }[];
  /** The service's name afterwards, if it changes. */
  renamedTo?: string;
}

export interface OperationView {
  verb: Operation["verb"];
  title: Text;
  /** Lines of YAML, each starting with `+`, `-` or a space. */
  diff: string[];
}

export interface Review extends Omit<Proposal, "operations" | "manifests" | "awaitedCrds"> {
  operations: OperationView[];
  yaml: string;
  /** Stands for the operations, so that a commit does only what was reviewed. */
  signature: string;
}

export type Committed =
  | { status: "done"; renamedTo?: string }
  | { status: "changed" }
  | { status: "partial"; done: Text[]; failed: Text; reason: Text };

export const targetOf = (operation: Operation) => (operation.verb === "create" ? operation.body : operation.seen);

export const mayCommit = (checks: Check[], ticked: readonly string[]) =>
  checks.every(({ severity, key }) => severity === "info" || (severity === "warning" && ticked.includes(key)));

export const refusal = (key: string, message: Text, field?: Field): Proposal => ({
  operations: [],
  effects: [],
  checks: [{ key, severity: "error", message, field }],
});
