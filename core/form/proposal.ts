import type { CheckCode } from "../findings/catalogue/manifests";
import type { Flow } from "../flow/types";
import { msg, type Text } from "../language/text";
import type { MultiClusterService } from "../objects/karmada";
import type { Service } from "../objects/kubernetes";
import type { NewObject, Operation } from "./operations";
import type { Field } from "./service-form";

/** An error blocks the change. A warning blocks it until the user ticks its box. */
export interface Check {
  /** Stays the same while the problem does, so that a tick survives a change of counts. */
  key: string;
  severity: "error" | "warning" | "info";
  message: Text;
  fix?: Text;
  field?: Field;
  /** What `fairlead check` reports it as. Every check of a preflight has one. */
  code?: CheckCode;
  cluster?: string;
  /** It says that endpoints will not be delivered, though the preflight assumes that they are. */
  undelivered?: boolean;
}

export const hasError = (checks: Pick<Check, "severity">[]) => checks.some(({ severity }) => severity === "error");

/** The keys to tick so as to accept every warning. */
export const warningKeys = (checks: Pick<Check, "severity" | "key">[]) =>
  checks.filter(({ severity }) => severity === "warning").map(({ key }) => key);

export const mayCommit = (checks: Check[], ticked: readonly string[]) =>
  checks.every(({ severity, key }) => severity === "info" || (severity === "warning" && ticked.includes(key)));

/** The writes that a request comes to, and what speaks against them. */
export interface Proposal {
  operations: Operation[];
  checks: Check[];
  /** What follows from it, in sentences. */
  effects: Text[];
  /** Every object of the service, including those that exist already, for users who deploy from Git. */
  manifests?: NewObject[];
  /**
   * CRDs that must reach these clusters before the export and the import are written. Karmada's scheduler does not try
   * again when a CRD arrives late.
   */
  awaitedCrds?: { kind: "ServiceExport" | "ServiceImport"; cluster: string }[];
  /** The service's name afterwards, if it changes. */
  renamedTo?: string;
  /** Even without operations there is something to wait for, as an earlier run has made the writes. */
  unfinished?: boolean;
  /** A restore takes the cluster off the consumers, and deletes the copies that Karmada then leaves there. */
  sweeps?: boolean;
  /** Why it cannot take effect yet. It is about Karmada or the engine, and so the same for many services. */
  caveat?: Text;
}

/** A proposal that writes nothing, for one reason. */
export const blocked = (key: string, message: Text, field?: Field): Proposal => ({
  operations: [],
  effects: [],
  checks: [{ key, severity: "error", message, field }],
});

/** A proposal that writes nothing, because there is nothing to do. */
export const needless = (message: Text): Proposal => ({
  operations: [],
  effects: [],
  checks: [{ key: "needless", severity: "info", message }],
});

/** What a preflight needs beyond one service's facts. */
export interface PreflightContext {
  multiClusterServices: readonly MultiClusterService[];
  servicesIn(cluster: string): readonly Service[];
  syncNamespaces?: readonly string[];
  /** Who asks for the change, as a drain records it. */
  author?: string;
  /** Every service as it was last traced, for a change that reaches beyond its own. */
  flows?(): readonly Flow[];
  /** Whether the user may be told names in a namespace. By default they may. */
  maySee?(namespace: string): boolean;
}

export interface Repair extends Pick<Proposal, "awaitedCrds"> {
  label: Text;
  operations: Operation[];
  effects?: Text[];
  renamedTo?: string;
}

export const NOT_EDITABLE = blocked(
  "gone",
  msg("This service is gone, or its clusters are not listed in a way that the form can edit."),
);
