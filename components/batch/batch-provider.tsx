"use client";

import { createContext, type ReactNode, use, useState } from "react";
import { BatchDialog, type BatchTask } from "./batch-dialog";
import type { BatchActions } from "./use-batch";

const OpenBatch = createContext<(task: BatchTask) => void>(() => undefined);

export const useOpenBatch = () => use(OpenBatch);

/** Holds the dialog above the page, because a problem that opened it goes away once it is cured. */
export function BatchProvider({ actions, children }: { actions: BatchActions; children: ReactNode }) {
  const [task, setTask] = useState<BatchTask>();
  return (
    <OpenBatch value={setTask}>
      {children}
      {task && <BatchDialog task={task} actions={actions} onClose={() => setTask(undefined)} />}
    </OpenBatch>
  );
}
