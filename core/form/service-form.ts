import { z } from "zod";
import type { ServiceId } from "../fleet/service-id";
import { msg, type Text } from "../language/text";

export const GOALS = ["cross-cluster", "load-balancer", "import"] as const;
export type Goal = (typeof GOALS)[number];

const clusters = z.union([z.literal("all"), z.array(z.string().min(1))]);

/** What to ask for, by the first field that is not valid. */
const LACKING: Partial<Record<PropertyKey, Text>> = {
  namespace: msg`Choose a namespace.`,
  name: msg`Choose a Service whose name starts with a letter.`,
  providers: msg`Choose at least one provider.`,
  consumers: msg`Choose at least one consumer.`,
};

export const serviceForm = z
  .object({
    goal: z.enum(GOALS),
    namespace: z.string().regex(/^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?$/, String(LACKING.namespace)),
    name: z.string().regex(/^[a-z]([-a-z0-9]{0,61}[a-z0-9])?$/, String(LACKING.name)),
    providers: clusters.refine((value) => value.length > 0, String(LACKING.providers)),
    consumers: clusters,
    /** Opt in to Fairlead's sync, or for a load balancer to its gateway. */
    sync: z.boolean(),
    /** An import of type Headless. */
    headless: z.boolean().optional(),
  })
  .refine(({ goal, consumers }) => goal === "load-balancer" || consumers.length > 0, {
    path: ["consumers"],
    message: String(LACKING.consumers),
  });

export type ServiceForm = z.output<typeof serviceForm>;
export type Field = keyof ServiceForm;
export type Clusters = ServiceForm["providers"];

export function lackOf(form: ServiceForm): Text | undefined {
  const issue = serviceForm.safeParse(form).error?.issues[0];
  return issue && (LACKING[issue.path[0] ?? ""] ?? issue.message);
}

export const EMPTY_FORM: ServiceForm = {
  goal: "cross-cluster",
  namespace: "",
  name: "",
  providers: [],
  consumers: [],
  sync: false,
};

export const idOfForm = ({ goal, namespace, name }: ServiceForm): ServiceId => ({
  kind: goal === "import" ? "ServiceImport" : "MultiClusterService",
  namespace,
  name,
});

/** To Karmada, an empty list means every cluster, future ones too. */
export const clustersFrom = (names: readonly string[] | undefined): Clusters =>
  names?.length ? [...new Set(names)].sort() : "all";

export const namesOf = (value: Clusters) => (value === "all" ? undefined : [...new Set(value)].sort());

export const sameClusters = (a: Clusters, b: Clusters) => namesOf(a)?.join() === namesOf(b)?.join();
