import { inNamesake } from "../../findings/evidence";
import { draft, type Rule } from "../../findings/finding";
import { HUB } from "../../fleet/reader";
import { selectorIn } from "../../flow/backends";
import { declaredAt } from "../../flow/declaration";
import type { Flow, Provider } from "../../flow/types";
import { isHeadless } from "../../flow/usable";
import { msg } from "../../language/text";
import type { ServicePort, SlicePort } from "../../objects/kubernetes";
import { samePort } from "../../objects/slices";
import { byText, unique, uniqueBy } from "../../util/collections";

type Port = ServicePort | SlicePort;

const describe = (ports: Port[]) =>
  uniqueBy(
    ports.map(
      ({ name, protocol }) =>
        msg`${name ? msg`the port ${name}` : msg`an unnamed port`}${protocol === "TCP" ? "" : ` (${protocol})`}`,
    ),
    String,
  ).sort(byText(String));

function offeredBy(flow: Flow, provider: Provider): Port[] | undefined {
  const slices = unique(provider.endpoints.filter(({ ready }) => ready).map(({ slice }) => slice));
  if (slices.length === 0) return undefined;
  // A named target port that does not resolve is a fault of the backends, and has its own rule.
  const byName = selectorIn(flow, provider)
    ? (provider.service ?? flow.declaration.service)?.spec.ports.filter(
        ({ targetPort }) => typeof targetPort === "string",
      )
    : [];
  return [...slices.flatMap(({ ports }) => ports), ...(byName ?? [])];
}

export const portNameMismatch: Rule = (flow) => {
  const { service: template, serviceImport, consumerServiceName } = flow.declaration;
  const offers = flow.providers.flatMap((provider) => {
    const ports = offeredBy(flow, provider);
    return ports ? { ports, providers: [provider.cluster] } : [];
  });
  // The import's ports can be held against the Service's before any slice has arrived.
  if (offers.length === 0 && serviceImport && template) offers.push({ ports: template.spec.ports, providers: [] });

  return flow.consumers.flatMap(({ cluster, service }) => {
    if (service && isHeadless(service) && service.spec.ports.length === 0) return [];
    const wanted = (service ?? serviceImport ?? template)?.spec.ports ?? [];
    const lacking = (offered: Port[]) => wanted.filter((port) => !offered.some((each) => samePort(port, each)));
    const short = offers.filter(({ ports }) => lacking(ports).length > 0);
    if (short.length === 0) return [];
    const declared = (serviceImport ?? template)?.spec.ports ?? wanted;
    const altered = lacking(declared).length > 0;
    const offered = describe(short.flatMap(({ ports }) => ports));
    return draft(
      "port-name-mismatch",
      {
        cluster,
        wanted: describe(short.flatMap(({ ports }) => lacking(ports))),
        offered: offered.length > 0 ? offered : [msg`no port`],
        altered,
      },
      {
        cluster,
        consumers: [cluster],
        providers: short.flatMap(({ providers }) => providers),
        since: declaredAt(flow),
        evidence:
          serviceImport && !altered
            ? inNamesake(flow, HUB, "ServiceImport", "spec.ports[].name")
            : inNamesake(flow, cluster, "Service", "spec.ports[].name", consumerServiceName),
      },
    );
  });
};
