import { randomBytes } from "node:crypto";
import { bareHost } from "@/core/objects/addresses";
import type { Gate } from "../auth/gate";
import { isLoopback } from "../auth/guard";
import { localGate } from "../auth/local-gate";
import { OutageAccess } from "../auth/outage-access";
import { SavedSignOuts } from "../auth/saved-sign-outs";
import { Team, type TeamOptions } from "../auth/team";
import { teamGate } from "../auth/team-gate";
import { installRuntime } from "../console/runtime";
import { ExpectedError } from "../expected-error";
import { LiveFleet } from "../fleet/live-fleet";
import { demandTls } from "../kube/credentials";
import { log } from "../log";
import { logUnexpected } from "../unexpected";
import type { NextOptions } from "../web/next-app";
import { startWebServer } from "../web/server";
import { Subcommand } from "./environment";
import { retentionOption } from "./history-option";
import { type OperateFlags, serveMetrics, withOperateFlags } from "./operate";
import {
  collectList,
  graceOption,
  imageOption,
  parsePort,
  routesFrom,
  syncNamespacesOption,
  withConnectFlags,
} from "./options";
import { connect, fromFleet, fromSnapshot, type Source, type SourceFlags } from "./serve-source";
import { type SignInFlags, teamOptionsFrom, withSignInFlags } from "./sign-in-options";
import { type StateFlags, stateDirOption, stateFrom } from "./state-option";
import { interrupted, note } from "./terminal";

interface Flags extends SourceFlags, SignInFlags, OperateFlags, StateFlags {
  port: number;
  host: string;
  allowHost?: string[];
  snapshot?: string;
}

/** What is served, who may open it, and what to say once it listens. */
interface Mode {
  source: Source;
  gate: Gate;
  publicUrl?: URL;
  announce(address: string): void;
  close?(): void;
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
  // Before the fleet starts its watches, which would keep the process alive.
  demandTls(routes.hub.target);
  const { publicUrl } = options;
  const fleet = new LiveFleet(routes);
  const signOuts = new SavedSignOuts(stateFrom(flags, routes));
  const outageAccess = flags.outageAccess
    ? new OutageAccess(flags.outageAccess, routes.hub, () => fleet.hubProblem(), log)
    : undefined;
  return {
    gate: teamGate(new Team(options, routes.hub, log, { signOuts, outageAccess })),
    source: fromFleet(fleet, flags, { outageAccess }),
    close: () => signOuts.close(),
    publicUrl,
    announce(address) {
      if (publicUrl?.protocol !== "https:" && !isLoopback(publicUrl ? bareHost(publicUrl) : flags.host))
        note("Warning: users' tokens travel over plain HTTP. Put TLS in front, and give its address as --public-url.");
      console.log(`Fairlead is at ${address}${publicUrl ? ` and users sign in at ${publicUrl.href}` : ""}`);
    },
  };
}

async function run(next: NextOptions, flags: Flags): Promise<void> {
  const stopping = interrupted();
  const team = teamOptionsFrom(flags);
  if (flags.waiveProxyRight && !team) throw new ExpectedError("--waive-proxy-right goes with --sign-in.");
  if (flags.metricsPort !== undefined && flags.snapshot !== undefined)
    throw new ExpectedError("A snapshot has no metrics, so --metrics-port does not go with --snapshot.");
  const { source, gate, publicUrl, announce, close } = team ? teamMode(flags, team) : await localMode(flags);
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
    source.metrics?.linkTo(publicUrl ?? flags.linkUrl ?? server.address);
    const stopMetrics = source.metrics && (await serveMetrics(flags, source.metrics, () => !source.status().loading));
    announce(server.address);
    await stopping;

    server.close();
    stopMetrics?.();
  } finally {
    close?.();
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
        .addOption(imageOption("--probe-image"))
        .option("--refuse-probes <reason>", "start no Pod for a traffic test, and give this reason on its button")
        .addOption(syncNamespacesOption())
        .addOption(graceOption())
        .addOption(stateDirOption())
        .addOption(retentionOption()),
    ),
  ).action((flags) => run(next, flags));
