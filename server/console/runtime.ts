import { msg } from "@/core/language/text";
import type { FleetStatus } from "@/core/report/types";
import { currentViewer } from "../auth/viewer";
import type { Metrics } from "../metrics/metrics";
import { Problem } from "../problem";
import type { Console } from "./console";
import type { View } from "./view";

/** The console, or why there is none. */
export interface Runtime {
  console?: Console;
  status(): FleetStatus;

  metrics?: Metrics;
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
    throw new Problem(msg`These pages were started without their server.`, {
      status: 503,
      nextStep: msg`Run \`fairlead serve\`.`,
    });
  return installed;
}

/** The fleet as the user of the request in hand may see it. */
export function currentView(): View {
  const { console: active, status } = runtime();
  if (active) return active.viewFor(currentViewer());
  const { problem } = status();
  throw new Problem(problem?.message ?? msg`Fairlead is not connected.`, { status: 503, nextStep: problem?.nextStep });
}
