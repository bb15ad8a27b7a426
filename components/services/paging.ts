import { HEALTHS } from "@/core/findings/standing";

export const PAGE_SIZES = { services: 100, matrix: 50 };

/** The filters and the page that a URL asks for. */
export function filtersFrom({ q, namespace, cluster, health, page }: Record<string, unknown>, limit: number) {
  const text = (value: unknown) => (typeof value === "string" && value) || undefined;
  const number = Number.isSafeInteger(Number(page) * limit) ? Math.max(1, Math.floor(Number(page))) : 1;
  return {
    q: text(q),
    namespace: text(namespace),
    cluster: text(cluster),
    health: HEALTHS.find((each) => each === health),
    offset: (number - 1) * limit,
    limit,
  };
}
