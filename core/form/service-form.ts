import { z } from "zod";
import { msg, type Text } from "../language/text";

export const GOALS = ["cross-cluster", "load-balancer", "import"] as const;
export type Goal = (typeof GOALS)[number];

const clusters = z.union([z.literal("all"), z.array(z.string().min(1))]);

/** What to ask for, by the first field that is not valid. */
export const LACKING: Partial<Record<PropertyKey, Text>> = {
  namespace: msg("Choose a namespace."),
  name: msg("Choose a Service whose name starts with a letter."),
  providers: msg("Choose at least one provider."),
  consumers: msg("Choose at least one consumer."),
  port: msg("Give a port from 1 to 65535."),
};

export const serviceForm = z.object({
  goal: z.enum(GOALS),
  namespace: z.string().regex(/^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?$/, String(LACKING.namespace)),
  name: z.string().regex(/^[a-z]([-a-z0-9]{0,61}[a-z0-9])?$/, String(LACKING.name)),
  providers: clusters.refine((value) => value.length > 0, String(LACKING.providers)),
  consumers: clusters,
  /** Opt in to Fairlead's sync, or for a load balancer to its gateway. */
  sync: z.boolean(),
  /** An import of type Headless. */
  headless: z.boolean().optional(),
  /** Create the Service too, from the workload of this name. */
  createService: z.boolean().optional(),
  /** The new Service's port, where the workload declares none. */
  port: z.int().min(1).max(65_535).optional(),
});

export type ServiceForm = z.output<typeof serviceForm>;
export type Field = keyof ServiceForm;
export type Clusters = ServiceForm["providers"];

export const CLUSTER_FIELDS = ["providers", "consumers"] as const;
export type ClusterField = (typeof CLUSTER_FIELDS)[number];

export const EMPTY_FORM: ServiceForm = {
  goal: "cross-cluster",
  namespace: "",
  name: "",
  providers: [],
  consumers: [],
  sync: false,
};

/** To Karmada, an empty list means every cluster, future ones too. */
export const clustersFrom = (names: readonly string[] | undefined): Clusters =>
  names?.length ? [...new Set(names)].sort() : "all";

export const namesOf = (value: Clusters) => (value === "all" ? undefined : [...new Set(value)].sort());

export const hasCluster = (clusters: Clusters, name: string) => clusters === "all" || clusters.includes(name);

export const sameClusters = (a: Clusters, b: Clusters) => namesOf(a)?.join() === namesOf(b)?.join();

/** The lists of clusters that differ between two forms, as they are in the second. */
export function changedClusters(from: ServiceForm, to: ServiceForm) {
  const changed = (field: ClusterField) => (sameClusters(from[field], to[field]) ? undefined : to[field]);
  return { providers: changed("providers"), consumers: changed("consumers") };
}
