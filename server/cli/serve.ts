import { randomBytes } from "node:crypto";
import { setFlagsFromString } from "node:v8";
import { bareHost } from "@/core/objects/addresses";
import { ENGINE_NAME } from "@/core/objects/keys";
import type { Gate } from "../auth/gate";
import { isLoopback } from "../auth/guard";
import { localGate } from "../auth/local-gate";
import { Team, type TeamOptions } from "../auth/team";
import { teamGate } from "../auth/team-gate";
import { Changes } from "../change/changes";
import { writingWith } from "../change/writing";
import { Console } from "../console/console";
import { installRuntime, type Runtime } from "../console/runtime";
import { View } from "../console/view";
import { ExpectedError, isExpected, unknownOf } from "../expected-error";
import { LiveFleet } from "../fleet/live-fleet";
import type { Routes } from "../fleet/routes";
import { log } from "../log";
import { Metrics } from "../metrics/metrics";
import { SyncControl } from "../sync/control";
import { Engine } from "../sync/engine";
import { logUnexpected } from "../unexpected";
import type { NextOptions } from "../web/next-app";
import { startWebServer } from "../web/server";
import { Subcommand } from "./environment";
import { type OperateFlags, serveMetrics, withOperateFlags } from "./operate";
import {
  type ConnectFlags,
  collectList,
  graceOption,
  parsePort,
  routesFrom,
  syncNamespacesOption,
  withConnectFlags,
} from "./options";
import { readSnapshot } from "./read-fleet";
import { reportProblems } from "./report-problems";
import { type SignInFlags, teamOptionsFrom, withSignInFlags } from "./sign-in-options";
import { complain, interrupted, note } from "./terminal";

interface Flags extends ConnectFlags, SignInFlags, OperateFlags {
  waiveProxyRight?: true;
  port: number;
  host: string;
  allowHost?: string[];
  readOnly?: true;
  engine: boolean;
  snapshot?: string;
  syncNamespaces?: string[];
  grace: number;
  notice?: string;
}

type Source = Omit<Runtime, "logUnexpected"> & { stop?(): Promise<void> };

const sourceOf = (active: Console): Source => ({
  viewFor: (viewer) => new View(active, active.rightsOf(viewer)),
  status: () => active.status(),
});

async function fromSnapshot(path: string, { notice }: Flags): Promise<Source> {
  const fleet = await readSnapshot(path);
  const active = new Console(fleet, { graceMs: 0, notice: notice ?? (fleet.warnings.join(" ") || undefined) });
  return sourceOf(active);
}

function fromFleet(routes: Routes, flags: Flags): Source {
  const fleet = new LiveFleet(routes);
  const settings = { graceMs: flags.grace, namespaces: flags.syncNamespaces };
  const metrics = new Metrics(fleet);
  const engine =
    flags.engine && !flags.readOnly
      ? new Engine(fleet, { ...settings, role: "serve", log, observer: metrics.ofEngine() })
      : undefined;
  const active = new Console(fleet, {
    graceMs: flags.grace,
    proxyWaived: flags.waiveProxyRight,
    notice: flags.notice,
    writer: flags.readOnly
      ? undefined
      : writingWith(new SyncControl(fleet, settings, engine), new Changes(fleet, flags.syncNamespaces)),
  });
  metrics.ofServices(() => active.monitor.all());
  metrics.ofProblems(() => active.survey());
  if (engine) metrics.ofLease(ENGINE_NAME, engine.elector.mayWrite);
  const stopReporting = reportProblems(fleet);
  const stop = async () => {
    stopReporting();
    await engine?.stop();
    active.close();
    fleet.close();
  };
  return { ...sourceOf(active), metrics, stop };
}

/** A kubeconfig that cannot be used is shown on the page too, because the user may not be watching the terminal. */
function connect(flags: Flags): Source {
  try {
    return fromFleet(routesFrom(flags), flags);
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

/** What is served, who may open it, and what to say once it listens. */
interface Mode {
  source: Source;
  gate: Gate;
  publicUrl?: URL;
  announce(address: string): void;
}

async function localMode(flags: Flags): Promise<Mode> {
  const token = process.env.FAIRLEAD_TOKEN || randomBytes(24).toString("base64url");
  return {
    source: flags.snapshot === undefined ? connect(flags) : await fromSnapshot(flags.snapshot, flags),
    gate: localGate(token),
    announce(address) {
      if (!isLoopback(flags.host))
        note("Warning: this is plain HTTP beyond loopback. Whoever has the token acts with your kubeconfig's rights.");
      console.log(`Fairlead is at ${address}?token=${encodeURIComponent(token)}`);
    },
  };
}

/** In team mode an unusable kubeconfig ends the command, because nobody could sign in to see the error. */
function teamMode(flags: Flags, options: TeamOptions): Mode {
  const routes = routesFrom(flags, true);
  const { publicUrl } = options;
  return {
    gate: teamGate(new Team(options, routes.hub, log)),
    source: fromFleet(routes, flags),
    publicUrl,
    announce(address) {
      if (publicUrl?.protocol !== "https:" && !isLoopback(publicUrl ? bareHost(publicUrl) : flags.host))
        note("Warning: users' tokens travel over plain HTTP. Put TLS in front, and give its address as --public-url.");
      console.log(`Fairlead is at ${address}${publicUrl ? ` and users sign in at ${publicUrl.href}` : ""}`);
    },
  };
}

async function run(next: NextOptions, flags: Flags): Promise<void> {
  // V8 would let the heap grow to four times what is in use before it collects.
  setFlagsFromString("--heap-growing-percent=30");
  const stopping = interrupted();
  const team = teamOptionsFrom(flags);
  if (flags.waiveProxyRight && !team) throw new ExpectedError("--waive-proxy-right goes with --sign-in.");
  if (flags.metricsPort !== undefined && flags.snapshot !== undefined)
    throw new ExpectedError("A snapshot has no metrics, so --metrics-port does not go with --snapshot.");
  const { source, gate, publicUrl, announce } = team ? teamMode(flags, team) : await localMode(flags);
  installRuntime({ ...source, logUnexpected });
  try {
    const server = await startWebServer({
      host: flags.host,
      port: flags.port,
      gate,
      allowedHosts: flags.allowHost ?? [],
      publicUrl,
      next,
      isLoading: () => source.status().loading,
    });
    const stopMetrics = source.metrics && (await serveMetrics(flags, source.metrics, () => !source.status().loading));
    announce(server.address);
    await stopping;

    server.close();
    stopMetrics?.();
  } finally {
    await source.stop?.();
  }
}

export const serveCommand = (next: NextOptions) =>
  withSignInFlags(
    withConnectFlags(
      withOperateFlags(new Subcommand("serve"))
        .description("run the web console, with a sync engine")
        .option("--port <number>", "the port; 0 takes a free one", parsePort, 3000)
        .option("--host <address>", "the address to listen on", "127.0.0.1")
        .option("--allow-host <name>", "a further host name to answer to; repeatable", collectList)
        .option("--read-only", "refuse every write, and run no engine")
        .option("--no-engine", "leave the syncing to `fairlead sync --watch`")
        .option("--snapshot <path>", "show a snapshot or a dump, and no cluster")
        .option("--notice <text>", "a line to show on every page")
        .option("--waive-proxy-right", "with --sign-in, show members' objects to users who lack get on clusters/proxy")
        .addOption(syncNamespacesOption())
        .addOption(graceOption()),
    ),
  ).action((flags) => run(next, flags));
