"use client";

import { createContext, type ReactNode, use, useState } from "react";
import type { DrainChange } from "@/core/change/types";
import { BatchDialog, type BatchTask } from "./batch-dialog";
import { DrainDialog } from "./drain-dialog";
import type { BatchActions } from "./use-batch";

type Task = BatchTask | DrainChange;

const OpenBatch = createContext<(task: Task) => void>(() => undefined);

export const useOpenBatch = () => use(OpenBatch);

/** Holds the dialog above the page, because a problem that opened it goes away once it is cured. */
export function BatchProvider({ actions, children }: { actions: BatchActions; children: ReactNode }) {
  const [task, setTask] = useState<Task>();
  const shared = { actions, onClose: () => setTask(undefined) };
  return (
    <OpenBatch value={setTask}>
      {children}
      {task && ("ids" in task ? <BatchDialog task={task} {...shared} /> : <DrainDialog change={task} {...shared} />)}
    </OpenBatch>
  );
}
