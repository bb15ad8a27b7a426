import type { ServiceSummary } from "@/core/report/views";

export interface Filters {
  q: string;
  namespace: string;
  cluster: string;
}

export const clustersOf = ({ providers, consumers }: ServiceSummary) =>
  [...providers, ...consumers].map(({ cluster }) => cluster);

export function matches(service: ServiceSummary, { q, namespace, cluster }: Filters): boolean {
  const text = [`${service.namespace}/${service.name}`, ...clustersOf(service), ...service.codes]
    .join(" ")
    .toLowerCase();
  return (
    q
      .toLowerCase()
      .split(/\s+/)
      .every((word) => text.includes(word)) &&
    (!namespace || service.namespace === namespace) &&
    (!cluster || clustersOf(service).includes(cluster))
  );
}
