import { InvalidArgumentError, Option } from "commander";
import { isHostname, isPort, parseHost, parseIp } from "@/core/gateway/hosts";
import { formatRange } from "@/core/gateway/ports";
import type { PortRange } from "@/core/gateway/types";
import { GATEWAY_NAME } from "@/core/objects/keys";
import { ExpectedError } from "../expected-error";
import { LiveFleet } from "../fleet/live-fleet";
import { Gateway } from "../gateway/gateway";
import { findHaproxy } from "../gateway/haproxy/program";
import { whyCannotListen } from "../gateway/port-check";
import { log } from "../log";
import { Metrics } from "../metrics/metrics";
import { Subcommand } from "./environment";
import { type OperateFlags, serveMetrics, withOperateFlags } from "./operate";
import { type ConnectFlags, routesFrom, syncNamespacesOption, withConnectFlags } from "./options";
import { reportProblems } from "./report-problems";
import { type StateFlags, stateDirOption, stateFrom } from "./state-option";
import { interrupted } from "./terminal";

interface Flags extends ConnectFlags, OperateFlags, StateFlags {
  address?: string;
  bind: string;
  portRange: PortRange;
  podBackends?: true;
  haproxy?: string;
  syncNamespaces?: string[];
}

const ALL_PORTS = { first: 1, last: 65_535 };

function parseAddress(text: string): string {
  const address = parseHost(text) ?? (isHostname(text.toLowerCase()) ? text.toLowerCase() : undefined);
  if (!address) throw new InvalidArgumentError("Give the IP address or DNS name that clients call, without a port.");
  return address;
}

function parseBind(text: string): string {
  const ip = parseIp(text);
  if (!ip) throw new InvalidArgumentError("Give an IP address of this machine, or 0.0.0.0 for all of them.");
  return ip;
}

function parsePortRange(text: string): PortRange {
  const [, from, to = from] = /^(\d+)(?:-(\d+))?$/.exec(text) ?? [];
  const [first, last] = [Number(from), Number(to)];
  if (!isPort(first) || !isPort(last) || first > last)
    throw new InvalidArgumentError("Give FIRST-LAST, in rising order from 1 to 65535, such as 8000-8999.");
  return { first, last };
}

async function run(flags: Flags): Promise<void> {
  const { bind, portRange, address = parseHost(bind) } = flags;
  if (!address)
    throw new ExpectedError(`Clients cannot call ${bind}.`, {
      nextStep: "Give the address to publish with --address.",
    });
  const { program, version } = await findHaproxy(flags.haproxy);
  const unbindable = await whyCannotListen(bind, 0);
  if (unbindable)
    throw new ExpectedError(`Nothing can listen on ${bind}: ${unbindable.message}.`, {
      nextStep: "Give --bind an address of this machine. An address in front of it belongs in --address.",
    });
  const fleet = new LiveFleet(routesFrom(flags));
  const stopped = interrupted();
  const metrics = new Metrics(fleet);
  let gateway: Gateway | undefined;
  // A control plane that hangs keeps the first reads open, and must not keep traffic from what is remembered.
  const isReady = () => !fleet.isLoading() || gateway?.restart.servedAgeMs() !== undefined;
  const stopMetrics = await serveMetrics(flags, metrics, isReady);
  gateway = new Gateway(fleet, {
    address,
    bind,
    portRange,
    podBackends: flags.podBackends === true,
    namespaces: flags.syncNamespaces,
    haproxy: program,
    state: stateFrom(flags, fleet.routes),
    log,
  });
  metrics.ofLease(GATEWAY_NAME, gateway.elector.mayWrite);
  metrics.ofRememberedState(gateway.restart.servedAgeMs);
  const stopReporting = reportProblems(fleet);
  log(`The gateway of ${fleet.controlPlane} is at ${address}, on HAProxy ${version}, as ${gateway.elector.identity}.`);
  await stopped;
  stopReporting();
  await gateway.stop();
  stopMetrics();
  fleet.close();
  fleet.routes.close();
}

export const gatewayCommand = () =>
  withConnectFlags(
    withOperateFlags(new Subcommand("gateway"))
      .description("serve the MultiClusterServices of type LoadBalancer that opt in, on HAProxy")
      .option("--address <host>", "the IP address or DNS name to publish; by default that of --bind", parseAddress)
      .option("--bind <ip>", "the address to listen on", parseBind, "127.0.0.1")
      .addOption(
        new Option("--port-range <first-last>", "the ports that services may have")
          .argParser(parsePortRange)
          .default(ALL_PORTS, formatRange(ALL_PORTS)),
      )
      .option("--pod-backends", "send traffic straight to Pods, where their networks are joined to this machine's")
      .option("--haproxy <path>", "the HAProxy program, of version 2.6 or later")
      .addOption(syncNamespacesOption())
      .addOption(stateDirOption()),
  ).action(run);
