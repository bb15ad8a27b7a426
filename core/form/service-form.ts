import { z } from "zod";
import { KINDS } from "../objects/kinds";

const clusters = (role: string) =>
  z.union([z.literal("all"), z.array(z.string().min(1)).min(1, `Choose at least one ${role}.`)]);

export const serviceForm = z.object({
  namespace: z.string().regex(/^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?$/, "Choose a Service."),
  name: z.string().regex(/^[a-z]([-a-z0-9]{0,61}[a-z0-9])?$/, "Choose a Service whose name starts with a letter."),
  providers: clusters("provider"),
  consumers: clusters("consumer"),
});

export type ServiceForm = z.output<typeof serviceForm>;

export interface FormOptions {
  /** The control plane's Services. `placedIn` is where Karmada runs the Pods that each selects. */
  services: { namespace: string; name: string; ports: string[]; shared: boolean; placedIn: string[] }[];
  clusters: { name: string; ready: boolean; mode?: string }[];
}

/** An empty list is how Karmada says every cluster, future ones too. */
const targets = (names: ServiceForm["providers"]) =>
  names === "all" ? undefined : [...new Set(names)].sort().map((name) => ({ name }));

export const manifestOfForm = ({ namespace, name, providers, consumers }: ServiceForm) => ({
  apiVersion: KINDS.MultiClusterService.apiVersion,
  kind: "MultiClusterService",
  metadata: { name, namespace },
  spec: { types: ["CrossCluster"], providerClusters: targets(providers), consumerClusters: targets(consumers) },
});
