import type { FleetStatus } from "@/core/api/types";
import { msg } from "@/core/language/text";
import { currentViewer, type Viewer } from "../auth/viewer";
import { ExpectedError } from "../expected-error";
import type { Metrics } from "../metrics/metrics";
import type { View } from "./view";

/** What `fairlead serve` gives to the pages, actions and routes that Next.js runs. */
export interface Runtime {
  /** Absent if Fairlead could not connect. The status then says why. */
  viewFor?(viewer: Viewer | undefined): View;
  status(): FleetStatus;
  metrics?: Metrics;
  /** Next.js cannot bundle the logger, so the code that it runs logs through this. */
  logUnexpected(doing: string, error: unknown): void;
}

// Next.js loads each module several times over, so the one runtime lives on the global object.
const KEY = Symbol.for("fairlead.runtime");
const registry = globalThis as { [KEY]?: Runtime };

export function installRuntime(runtime: Runtime): void {
  registry[KEY] = runtime;
}

/** Only `fairlead serve` installs one, so pages that are run without its guard have no data to give. */
export function runtime(): Runtime {
  const installed = registry[KEY];
  if (!installed)
    throw new ExpectedError(msg("These pages were started without their server."), {
      status: 503,
      nextStep: msg("Run `fairlead serve`."),
    });
  return installed;
}

/** The fleet as the user of the current request may see it. */
export function currentView(): View {
  const { viewFor, status } = runtime();
  if (viewFor) return viewFor(currentViewer());
  const { problem } = status();
  throw new ExpectedError(problem?.message ?? msg("Fairlead is not connected."), {
    status: 503,
    nextStep: problem?.nextStep,
  });
}
