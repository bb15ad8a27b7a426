import { affects, type Finding } from "../findings/finding";
import { dnsName } from "../flow/declaration";
import { registeredClusters } from "../flow/members";
import { overlappingRanges, podRanges } from "../flow/overlap";
import type { Consumer, Flow } from "../flow/types";
import { isExternalName, isHeadless } from "../flow/usable";
import { msg, type Text } from "../language/text";
import { listed } from "../language/words";
import { mechanismOf } from "../mechanisms";
import { networkSystems } from "../objects/clusters";
import { named } from "../objects/meta";
import { foreignManager } from "../objects/slices";
import { groupBy, sortedUnique } from "../util/collections";
import { shellCommand } from "../util/shell";
import { kubectl } from "./commands";
import { standingResult } from "./traffic";

function notes(flow: Flow, { cluster, slices = [] }: Consumer, findings: Finding[]): Text[] {
  const remote = flow.providers
    .filter((provider) => provider.cluster !== cluster && provider.ready !== 0)
    .map((provider) => provider.cluster);
  if (remote.length === 0) return [];
  const records = registeredClusters(flow);
  const installs = [cluster, ...remote].flatMap((name) => {
    const record = named(records, name);
    return record ? networkSystems(record).map((system) => ({ system, name })) : [];
  });
  const lines: Text[] = [...groupBy(installs, ({ system }) => system)].map(([system, where]) => {
    const without = [cluster, ...remote].filter((name) => !where.some((each) => each.name === name));
    return without.length > 0
      ? msg("{system} is installed in {clusters}, but not in {others}.", {
          system,
          clusters: listed(where.map(({ name }) => name)),
          others: listed(without),
        })
      : msg("{system} is installed in {clusters}.", { system, clusters: listed(where.map(({ name }) => name)) });
  });
  const { noNetworkNote } = mechanismOf(flow).viewing;
  if (lines.length === 0 && noNetworkNote) lines.push(noNetworkNote);

  const own = podRanges(flow.facts, cluster);
  const comparable = own.length > 0 ? remote.filter((name) => podRanges(flow.facts, name).length > 0) : [];
  const clashing = comparable.filter((name) => overlappingRanges(flow.facts, name, cluster));
  if (clashing.length > 0)
    lines.push(msg("The Pod ranges of {cluster} overlap those of {others}.", { cluster, others: listed(clashing) }));
  // The Nodes' ranges are only what was planned. Equal addresses show that Pods do not keep to them.
  else if (comparable.length > 0 && !findings.some((each) => each.code === "address-overlap" && affects(each, cluster)))
    lines.push(
      msg("The Pod ranges of {cluster} do not overlap those of {others}.", { cluster, others: listed(comparable) }),
    );

  const managers = sortedUnique(slices.flatMap(({ slice }) => foreignManager(slice) ?? []));
  if (managers.length > 0)
    lines.push(msg("Some slices here are managed by {managers}, not by Karmada.", { managers: listed(managers) }));
  return lines;
}

/** Tests the name, the cluster IP and one remote Pod in turn. Only a TCP port can be tested by connecting. */
function testCommand(flow: Flow, { cluster, service, links }: Consumer): string | undefined {
  if (!service || isExternalName(service)) return undefined;
  const port = service.spec.ports.find(({ protocol }) => protocol === "TCP");
  const remote = links
    .find(({ provider }) => provider.cluster !== cluster && provider.endpoints.some(({ ready }) => ready))
    ?.provider.endpoints.find(({ ready }) => ready);
  const remotePort = remote?.slice.ports.find(({ name, protocol }) => name === port?.name && protocol === "TCP")?.port;
  const connect = (address: string, number: number) => ["nc", "-vz", "-w", "3", address, String(number)];
  const steps = [
    ["getent", "hosts", dnsName(flow)],
    ...(port && service.spec.clusterIP && !isHeadless(service) ? [connect(service.spec.clusterIP, port.port)] : []),
    ...(remote
      ? [remotePort ? connect(remote.address, remotePort) : ["ping", "-c", "1", "-W", "3", remote.address]]
      : []),
  ];
  return kubectl(flow.facts.fleet, cluster, flow.id.namespace, [
    "run",
    "fairlead-probe",
    "--rm",
    "-i",
    "--restart=Never",
    "--image=alpine:3",
    "--",
    "sh",
    "-xc",
    steps.map(shellCommand).join("; "),
  ]);
}

export const networkOf = (flow: Flow, consumer: Consumer, findings: Finding[]) => ({
  test: standingResult(flow, consumer.cluster),
  notes: notes(flow, consumer, findings),
  command: testCommand(flow, consumer),
});
