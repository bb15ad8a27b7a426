import { z } from "zod";
import { serviceId } from "../api/basics";
import type { ServiceId } from "../fleet/service-id";
import type { Text, Worded } from "../language/text";
import type { ClusterResult, SyncPreview } from "../plan/preview";
import { MAX_BATCH } from "./batch-limit";
import { drainChange, optInChange, type Review, repairChange, roleChange } from "./types";

// One action on many services.

const batchAction = z.discriminatedUnion("type", [optInChange, repairChange, roleChange, drainChange]);

export const batchIds = z.array(serviceId).max(MAX_BATCH);

export const batchReview = z.object({ action: batchAction, ids: batchIds });

/** What the user saw of one service, and the warnings that they accepted. */
const consent = z.object({
  id: serviceId,
  signature: z.string(),
  scope: z.array(z.string()),
  ticked: z.array(z.string()),
});

export const batchCommit = z.object({ action: batchAction, consents: z.array(consent).max(MAX_BATCH) });

export type BatchAction = z.output<typeof batchAction>;
export type Consent = z.output<typeof consent>;

export type BatchPreview = { id: ServiceId } & (
  | { skipped: Text /** It needs no change, as against being refused one. */; needless: boolean }
  | ({ skipped?: undefined; plan?: SyncPreview } & Pick<
      Review,
      "operations" | "effects" | "checks" | "signature" | "caveat"
    >)
);

/** The preview of a service that is to change, as the page and the command show it. */
export type Planned = Extract<Worded<BatchPreview>, { signature: string }>;

export interface BatchResult {
  id: ServiceId;
  /** `written` says only that the control plane took the change, and `done` that the members have it. */
  outcome: ClusterResult["outcome"] | "written";
  detail: Text;
  /** It is about the engine, and so the same for every service. */
  warning?: Text;
}

/** The services of an action that chooses them by itself. `scope` says why there may be more. */
export interface BatchTargets {
  ids: ServiceId[];
  scope?: Text;
  /** A list that would name more of them cannot be read. */
  incomplete: boolean;
}

/** A repair that some of the services are offered. */
export interface RepairOffer {
  code: string;
  title: Text;
  count: number;
}
