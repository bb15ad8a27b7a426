import { type Command, InvalidArgumentError, Option } from "commander";
import { uniq } from "es-toolkit";
import { splitMembers } from "@/core/fleet/member-flag";
import { parseServiceKind, type ServiceKind } from "@/core/fleet/service-kinds";
import type { ServiceName } from "@/core/objects/meta";
import { PROBE_IMAGE } from "@/core/traffic/pod";
import { Routes } from "../fleet/routes";

export interface ConnectFlags {
  kubeconfig?: string;
  context?: string;
  member?: Record<string, string>;
  viaWorks?: string[];
  leaseNamespace?: string;
  namespace?: string[];
}

const UNITS: Record<string, number> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000 };

export function parseDuration(text: string): number {
  const [, amount, unit = "s"] = /^(\d+(?:\.\d+)?)(ms|s|m|h)?$/.exec(text) ?? [];
  const ms = Number(amount) * (UNITS[unit] ?? 0);
  if (!(ms <= 24 * 3_600_000)) throw new InvalidArgumentError("Give a time of at most 24h, such as 20s, 2m or 0.");
  return ms;
}

export function parseServiceName(text: string): ServiceName {
  const [, namespace, name] = /^([a-z0-9][-a-z0-9]*)\/([a-z0-9][-a-z0-9.]*)$/.exec(text) ?? [];
  if (!namespace || !name) throw new InvalidArgumentError("Give NAMESPACE/NAME in lower case, such as shop/cart.");
  return { namespace, name };
}

function parseKind(text: string): ServiceKind {
  const kind = parseServiceKind(text);
  if (!kind) throw new InvalidArgumentError("Give MultiClusterService or ServiceImport.");
  return kind;
}

export function parsePort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65_535) throw new InvalidArgumentError("Give a number from 0 to 65535.");
  return Number(text);
}

export const collectList = (text: string, previous: string[] = []) => [
  ...previous,
  ...text
    .split(",")
    .map((item) => item.trim())
    .filter(Boolean),
];

function collectNamespaces(text: string, previous: string[] = []): string[] {
  const names = collectList(text);
  if (names.length === 0 || !names.every((name) => /^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?$/.test(name)))
    throw new InvalidArgumentError("Give a namespace's name, or several separated by commas.");
  return uniq([...previous, ...names]);
}

function collectClusters(text: string, previous: string[] = []): string[] {
  const names = collectList(text);
  if (names.length === 0 || !names.every((name) => /^[a-z0-9][-a-z0-9.]*$/.test(name)))
    throw new InvalidArgumentError("Give a member's name in lower case, or several separated by commas.");
  return uniq([...previous, ...names]);
}

const collectMembers = (text: string, previous: Record<string, string> = {}) =>
  splitMembers(text).reduce(addMember, previous);

function addMember(previous: Record<string, string>, text: string): Record<string, string> {
  const [, name, context] = /^([a-z0-9][-a-z0-9.]*)=(.+)$/.exec(text) ?? [];
  if (!name || !context) throw new InvalidArgumentError("Give NAME=CONTEXT, where NAME is the member's name.");
  if (Object.hasOwn(previous, name) && previous[name] !== context)
    throw new InvalidArgumentError(`${name} already has the context ${previous[name]}.`);
  return { ...previous, [name]: context };
}

export const withConnectFlags = (command: Command) =>
  command
    .option("--kubeconfig <path>", "the kubeconfig; by default KUBECONFIG, then ~/.kube/config")
    .option("--context <name>", "the context of Karmada's apiserver")
    .option(
      "--member <name=context>",
      "reach a member directly, and not through the cluster proxy; repeatable",
      collectMembers,
    )
    .option(
      "--via-works <name>",
      "never contact a member, such as one behind NAT, and deliver to it through Works; repeatable",
      collectClusters,
    )
    .option("--namespace <name>", "read only there, for credentials that cover no more; repeatable", collectNamespaces)
    .option(
      "--lease-namespace <name>",
      "where Fairlead's Leases live; by default karmada-system, or kube-system without Karmada",
    );

export const kindOption = () =>
  new Option("--kind <kind>", "MultiClusterService or ServiceImport, where both have the name").argParser(parseKind);

export const outputOption = () =>
  new Option("-o, --output <format>", "the format").choices(["text", "json"]).default("text");

export const graceOption = () =>
  new Option("--grace <time>", "how long a gap may last before it is a fault")
    .argParser(parseDuration)
    .default(20_000, "20s");

function parseImage(text: string): string {
  if (!/^[a-zA-Z0-9[][\w.:/@[\]-]*$/.test(text))
    throw new InvalidArgumentError("Give an image's reference, such as registry.example.com/busybox:1.37.0.");
  return text;
}

export const imageOption = (flag: string) =>
  new Option(`${flag} <image>`, "a busybox image for the Pod of a traffic test")
    .argParser(parseImage)
    .default(PROBE_IMAGE, "busybox 1.37.0, by its digest");

export const syncNamespacesOption = () =>
  new Option(
    "--sync-namespaces <patterns>",
    "where services may opt in, such as shop,team-*; by default all but kube-* and karmada-*",
  ).argParser(collectList);

export const routesFrom = (
  { kubeconfig, context, member, viaWorks, leaseNamespace, namespace }: ConnectFlags,
  shared = false,
) => new Routes({ kubeconfig, context, members: member, viaWorks, leaseNamespace, namespaces: namespace, shared });
