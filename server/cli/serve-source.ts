import { ENGINE_NAME } from "@/core/objects/keys";
import { PROBE_TIMEOUT_MS } from "@/core/traffic/pod";
import type { OutageAccess } from "../auth/outage-access";
import { Changes } from "../change/changes";
import { writingWith } from "../change/writing";
import { Console } from "../console/console";
import type { Runtime } from "../console/runtime";
import { View } from "../console/view";
import { isExpected, unknownOf } from "../expected-error";
import { LiveFleet } from "../fleet/live-fleet";
import { log } from "../log";
import { Metrics } from "../metrics/metrics";
import { SyncControl } from "../sync/control";
import { Engine } from "../sync/engine";
import { keepSweeping } from "../traffic/sweeper";
import { Tester } from "../traffic/tester";
import { type HistoryFlags, historyFrom } from "./history-option";
import { type ConnectFlags, routesFrom } from "./options";
import { readSnapshot } from "./read-fleet";
import { reportProblems } from "./report-problems";
import { complain } from "./terminal";

export interface SourceFlags extends ConnectFlags, HistoryFlags {
  waiveProxyRight?: true;
  readOnly?: true;
  engine: boolean;
  syncNamespaces?: string[];
  grace: number;
  notice?: string;
  probeImage: string;
  refuseProbes?: string;
}

/** What the console shows: a live fleet, a snapshot, or why it has neither. */
export type Source = Omit<Runtime, "logUnexpected"> & { stop?(): Promise<void> };

const sourceOf = (active: Console): Source => ({
  viewFor: (viewer) => new View(active, active.rightsOf(viewer)),
  status: () => active.status(),
});

export async function fromSnapshot(path: string, { notice }: SourceFlags): Promise<Source> {
  const fleet = await readSnapshot(path);
  const active = new Console(fleet, {
    graceMs: 0,
    notice: notice ?? (fleet.warnings.join(" ") || undefined),
    savedHistories: fleet.histories,
  });
  return sourceOf(active);
}

/** `team` is given where users sign in. */
export function fromFleet(fleet: LiveFleet, flags: SourceFlags, team?: { outageAccess?: OutageAccess }): Source {
  const settings = { graceMs: flags.grace, namespaces: flags.syncNamespaces };
  const metrics = new Metrics(fleet);
  const engine =
    flags.engine && !flags.readOnly
      ? new Engine(fleet, { ...settings, role: "serve", log, observer: metrics.ofEngine() })
      : undefined;
  const tester =
    flags.readOnly || flags.refuseProbes
      ? undefined
      : new Tester(fleet, { image: flags.probeImage, timeoutMs: PROBE_TIMEOUT_MS });
  // A team's console writes only as its users, so there each test sweeps for itself.
  const stopSweeping = tester && !team ? keepSweeping(fleet) : undefined;
  const active = new Console(fleet, {
    graceMs: flags.grace,
    proxyWaived: flags.waiveProxyRight,
    notice: flags.notice,
    outageAccess: team?.outageAccess,
    tester,
    probesRefused: flags.refuseProbes,
    history: historyFrom(flags, fleet.routes),
    writer: flags.readOnly
      ? undefined
      : writingWith(new SyncControl(fleet, settings, engine), new Changes(fleet, flags.syncNamespaces)),
  });
  metrics.ofServices(() => active.monitor.all());
  metrics.ofProblems({ survey: () => active.survey(), isLoading: active.isReading });
  metrics.ofHistory(() => active.recorder?.journal.isWritable() === true);
  if (engine) metrics.ofLease(ENGINE_NAME, engine.elector.mayWrite);
  const stopReporting = reportProblems(fleet);
  const stop = async () => {
    stopReporting();
    stopSweeping?.();
    await Promise.all([engine?.stop(), tester?.stop()]);
    await active.close();
    fleet.close();
  };
  return { ...sourceOf(active), metrics, stop };
}

/** A kubeconfig that cannot be used is shown on the page too, because the user may not be watching the terminal. */
export function connect(flags: SourceFlags): Source {
  try {
    return fromFleet(new LiveFleet(routesFrom(flags)), flags);
  } catch (error) {
    if (!isExpected(error)) throw error;
    const problem = unknownOf(error);
    problem.nextStep = `${problem.nextStep ?? ""} Then start Fairlead again.`.trim();
    complain(problem);
    return {
      status: () => ({
        controlPlane: flags.context ?? "no cluster",
        source: "live",
        readOnly: true,
        loading: false,
        problem,
      }),
    };
  }
}
