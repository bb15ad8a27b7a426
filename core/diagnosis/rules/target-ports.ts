import { atMember, inNamesake, inSlices } from "../../findings/evidence";
import { draft, type Rule } from "../../findings/finding";
import { HUB } from "../../fleet/reader";
import { selectedPods, selectorIn } from "../../flow/backends";
import { declaredAt } from "../../flow/declaration";
import { declaredPorts } from "../../objects/pods";
import { endpointsOf, foreignManager, samePort } from "../../objects/slices";
import { sortedUnique } from "../../util/collections";

export const targetPortUnresolved: Rule = (flow) =>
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

const label = (port: number, protocol: string) => (protocol === "TCP" ? String(port) : `${port}/${protocol}`);

export const targetPortUndeclared: Rule = (flow) =>
  flow.providers.flatMap((provider) => {
    const { cluster } = provider;
    const declared = sortedUnique(
      (selectedPods(flow, provider) ?? [])
        .flatMap(declaredPorts)
        .map(({ containerPort, protocol }) => label(containerPort, protocol)),
    );
    if (declared.length === 0) return [];
    const port = (provider.service ?? flow.declaration.service)?.spec.ports
      .flatMap(({ port, targetPort, protocol }) =>
        typeof targetPort === "string" ? [] : label(targetPort || port, protocol),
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
