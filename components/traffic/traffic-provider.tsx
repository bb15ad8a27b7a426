"use client";

import { createContext, type ReactNode, use, useState } from "react";
import { type Testable, TrafficDialog } from "./traffic-dialog";
import type { TrafficActions } from "./use-traffic-test";

const OpenTrafficTest = createContext<(services: Testable[]) => void>(() => undefined);

export const useOpenTrafficTest = () => use(OpenTrafficTest);

/** Holds the dialog above the page, because a test that passes takes away the problem that opened it. */
export function TrafficProvider({ actions, children }: { actions: TrafficActions; children: ReactNode }) {
  const [[first, ...others], setServices] = useState<Testable[]>([]);
  return (
    <OpenTrafficTest value={setServices}>
      {children}
      {first && <TrafficDialog services={[first, ...others]} actions={actions} onClose={() => setServices([])} />}
    </OpenTrafficTest>
  );
}
