import { sortBy, uniq, uniqBy } from "es-toolkit";
import { atMember, inNamesake, inSlices } from "../../findings/evidence";
import { draft, type Rule } from "../../findings/finding";
import { HUB } from "../../fleet/reader";
import { selectedPods, selectorIn } from "../../flow/backends";
import { declaredAt } from "../../flow/declaration";
import type { Flow, Provider } from "../../flow/types";
import { isHeadless } from "../../flow/usable";
import { msg } from "../../language/text";
import type { ServicePort, SlicePort } from "../../objects/kubernetes";
import { declaredPorts, portLabel } from "../../objects/pods";
import { endpointsOf, foreignManager, samePort } from "../../objects/slices";
import { sortedUnique } from "../../util/collections";
import { inProviders } from "./in-providers";

const targetPortUnresolved: Rule = (flow) =>
  flow.providers.flatMap((provider) => {
    const { cluster, sources = [] } = provider;
    if (!selectorIn(flow, provider)) return [];
    const ports = (provider.service ?? flow.declaration.service)?.spec.ports ?? [];
    const filled = sources.filter(
      (slice) => !foreignManager(slice) && endpointsOf(slice).some(({ terminating }) => !terminating),
    );
    // Different Pods may serve different ports of one Service, but each port needs some Pod and each Pod some port.
    const lost = ports.find(
      (port) =>
        typeof port.targetPort === "string" &&
        filled.length > 0 &&
        (filled.every((slice) => !slice.ports.some((offered) => samePort(port, offered))) ||
          filled.some((slice) => slice.ports.length === 0)),
    );
    if (!lost) return [];
    const declared = sortedUnique(
      (selectedPods(flow, provider) ?? [])
        .flatMap(declaredPorts)
        .flatMap(({ name }) => (name && name !== lost.targetPort ? name : [])),
    );
    return draft(
      "target-port-unresolved",
      { cluster, port: String(lost.targetPort), declared },
      { ...atMember(flow, cluster), evidence: inSlices(flow, cluster, "ports"), since: declaredAt(flow) },
    );
  });

const targetPortUndeclared: Rule = (flow) =>
  flow.providers.flatMap((provider) => {
    const { cluster } = provider;
    const declared = sortedUnique(
      (selectedPods(flow, provider) ?? [])
        .flatMap(declaredPorts)
        .map(({ containerPort, protocol }) => portLabel(containerPort, protocol)),
    );
    if (declared.length === 0) return [];
    const port = (provider.service ?? flow.declaration.service)?.spec.ports
      .flatMap(({ port, targetPort, protocol }) =>
        typeof targetPort === "string" ? [] : portLabel(targetPort || port, protocol),
      )
      .find((target) => !declared.includes(target));
    return port
      ? draft(
          "target-port-undeclared",
          { cluster, port, declared },
          {
            ...atMember(flow, cluster),
            since: declaredAt(flow),
            evidence: inNamesake(flow, provider.service ? cluster : HUB, "Service", "spec.ports[].targetPort"),
          },
        )
      : [];
  });

type Port = ServicePort | SlicePort;

const describe = (ports: Port[]) =>
  sortBy(
    uniqBy(
      ports.map(({ name, protocol }) =>
        name
          ? msg("the port {name}{protocol, select, TCP {} other { ({protocol})}}", { name, protocol })
          : msg("an unnamed port{protocol, select, TCP {} other { ({protocol})}}", { protocol }),
      ),
      String,
    ),
    [String],
  );

function offeredBy(flow: Flow, provider: Provider): Port[] | undefined {
  const slices = uniq(provider.endpoints.filter(({ ready }) => ready).map(({ slice }) => slice));
  if (slices.length === 0) return undefined;
  // A named target port that does not resolve is a fault of the backends, and has its own rule.
  const byName = selectorIn(flow, provider)
    ? (provider.service ?? flow.declaration.service)?.spec.ports.filter(
        ({ targetPort }) => typeof targetPort === "string",
      )
    : [];
  return [...slices.flatMap(({ ports }) => ports), ...(byName ?? [])];
}

const portNameMismatch: Rule = (flow) => {
  const { service: template, portsFrom, consumerServiceName } = flow.declaration;
  const hasOwnPorts = portsFrom !== template;
  const offers = flow.providers.flatMap((provider) => {
    const ports = offeredBy(flow, provider);
    return ports ? { ports, providers: [provider.cluster] } : [];
  });
  // Ports that are declared apart can be compared with the Service's before any slice has arrived.
  if (offers.length === 0 && hasOwnPorts && template) offers.push({ ports: template.spec.ports, providers: [] });

  return flow.consumers.flatMap(({ cluster, service }) => {
    if (service && isHeadless(service) && service.spec.ports.length === 0) return [];
    const wanted = (service ?? portsFrom)?.spec.ports ?? [];
    const lacking = (offered: Port[]) => wanted.filter((port) => !offered.some((each) => samePort(port, each)));
    const short = offers.filter(({ ports }) => lacking(ports).length > 0);
    if (short.length === 0) return [];
    const declared = portsFrom?.spec.ports ?? wanted;
    const altered = lacking(declared).length > 0;
    const offered = describe(short.flatMap(({ ports }) => ports));
    return draft(
      "port-name-mismatch",
      {
        cluster,
        wanted: describe(short.flatMap(({ ports }) => lacking(ports))),
        offered: offered.length > 0 ? offered : [msg("no port")],
        altered,
      },
      {
        cluster,
        consumers: [cluster],
        providers: short.flatMap(({ providers }) => providers),
        since: declaredAt(flow),
        evidence:
          portsFrom && hasOwnPorts && !altered
            ? inNamesake(flow, HUB, portsFrom.kind, "spec.ports[].name")
            : inNamesake(flow, cluster, "Service", "spec.ports[].name", consumerServiceName),
      },
    );
  });
};

export const PORT_RULES: Rule[] = [
  inProviders(targetPortUnresolved),
  inProviders(targetPortUndeclared),
  portNameMismatch,
];
