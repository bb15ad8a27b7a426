import type { ChangeRequest } from "@/core/change/types";
import type { ChangeActions } from "../change/use-change";
import type { SyncActions } from "../sync/sync-dialog";

export type ServiceActions = SyncActions & ChangeActions;

/** The dialog that is open on the service page. */
export type Task = { type: "sync" | "stop" } | { type: "change"; title: string; request: ChangeRequest };
