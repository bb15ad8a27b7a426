import { z } from "zod";
import { serviceId } from "../api/basics";
import type { Failure } from "../api/result";
import type { TrafficResult } from "../api/types";
import type { Text } from "../language/text";

export const trafficRun = z.object({
  id: serviceId,
  testId: z.string().regex(/^[0-9a-f]{10}$/),
  consents: z.array(z.object({ cluster: z.string(), signature: z.string() })),
});

export type TrafficRun = z.output<typeof trafficRun>;

/** What one consumer would run. */
export interface ProbePreview {
  cluster: string;
  /** What it would try, in one sentence. */
  summary: Text;
  notes: Text[];
  yaml: string;
  /** A test runs only if its Pod is still the one that was shown. */
  signature: string;
  blocked?: undefined;
}

interface BlockedProbe {
  cluster: string;
  blocked: Failure;
}

export interface TrafficPreview {
  testId: string;
  probes: (ProbePreview | BlockedProbe)[];
}

/** `warnings` are about the test's own housekeeping: a Pod that is still there, or a result that was not recorded. */
export type ProbeOutcome = TrafficResult & { warnings: Text[] };
