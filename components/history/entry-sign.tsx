import { PenLine } from "lucide-react";
import type { HistoryEntry } from "@/core/api/types";
import { Sign } from "../ui/sign";

export const EntrySign = ({ entry: { type, state } }: { entry: Pick<HistoryEntry, "type" | "state"> }) =>
  type === "change" ? (
    <PenLine aria-hidden className="mt-0.75 size-3.5 shrink-0 text-link" />
  ) : (
    <Sign state={state} silent={state === "waiting"} className="mt-0.75" />
  );
