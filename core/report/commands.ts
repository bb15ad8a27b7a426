import type { Evidence } from "../findings/finding";
import type { FleetReader } from "../fleet/reader";
import { KINDS, resourceName } from "../objects/kinds";
import { shellCommand } from "../util/shell";

export const kubectl = (fleet: FleetReader, cluster: string, namespace: string | undefined, words: string[]) =>
  shellCommand(["kubectl", ...fleet.access(cluster).kubectlFlags, ...(namespace ? ["-n", namespace] : []), ...words]);

export function showCommand(
  fleet: FleetReader,
  { cluster, kind, namespace, name, selector }: Omit<Evidence, "field">,
): string {
  // A name that starts with a dash would be read as a flag. No apiserver holds one, but a snapshot might.
  const target = name
    ? name.startsWith("-")
      ? [`${resourceName(kind)}/${name}`]
      : [resourceName(kind), name]
    : [resourceName(kind), ...(selector ? ["-l", selector] : [])];
  return kubectl(fleet, cluster, KINDS[kind].namespaced ? namespace : undefined, ["get", ...target, "-o", "yaml"]);
}
