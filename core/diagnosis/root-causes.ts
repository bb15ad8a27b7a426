import type { Code } from "../findings/catalogue";
import type { Draft } from "../findings/finding";

const SLICES: Code[] = [
  "slices-not-collected",
  "slices-not-dispatched",
  "slice-not-applied",
  "slice-missing",
  "slices-stale",
];
const SERVICE: Code[] = ["service-not-scheduled", "service-not-applied", "derived-service-not-delivered"];
const BACKENDS: Code[] = ["workload-not-placed", "selector-matches-nothing", "pods-not-ready", "pods-terminating"];
const PLACEMENT: Code[] = ["export-not-propagated", "import-not-propagated"];

const UNSERVED: Code[] = [
  "gateway-port-taken",
  "gateway-port-out-of-range",
  "gateway-protocol-unsupported",
  "gateway-port-unknown",
  "gateway-no-backend",
  "gateway-failing",
];

type Explains = (cause: Draft, effect: Draft) => boolean;

const anywhere =
  (...codes: Code[]): Explains =>
  (_, effect) =>
    codes.includes(effect.code);

const sameCluster =
  (...codes: Code[]): Explains =>
  (cause, effect) =>
    codes.includes(effect.code) && effect.cluster === cause.cluster;

/** A gap in a consumer that concerns the cause's cluster, as a provider, and no other. */
const fromCluster =
  (...codes: Code[]): Explains =>
  (cause, { code, providers }) =>
    codes.includes(code) && providers?.length === 1 && providers[0] === cause.cluster;

const either =
  (...tests: Explains[]): Explains =>
  (cause, effect) =>
    tests.some((test) => test(cause, effect));

/** A placement that reached no cluster, for which the cause's cluster was meant. */
const unscheduled: Explains = (cause, effect) =>
  PLACEMENT.includes(effect.code) &&
  (effect.cluster ?? cause.cluster) === cause.cluster &&
  effect.evidence.kind !== "ServiceImport" &&
  (effect.cluster !== undefined || effect.evidence.kind === "ResourceBinding");

const providerLacksService: Explains = (cause, effect) =>
  cause.providers !== undefined && effect.cluster === cause.cluster && effect.hop === "collected";

/** For each code, the findings that follow from it and so are no root cause beside it. */
const CONSEQUENCES: Partial<Record<Code, Explains>> = {
  "controller-not-running": anywhere(...SLICES, ...SERVICE, "orphaned-objects"),
  "service-not-found": (cause, effect) =>
    (cause.cluster ? sameCluster(...BACKENDS) : anywhere(...SLICES, ...SERVICE, ...BACKENDS))(cause, effect),
  "deletion-stuck": anywhere(...SLICES, ...SERVICE, "service-not-found"),
  "cluster-not-found": (cause, effect) => unscheduled(cause, effect) && effect.evidence.name === cause.evidence.name,
  "cluster-not-ready": either(
    sameCluster(
      "cluster-unreadable",
      "namespace-missing",
      "crd-missing",
      "sync-failing",
      "gateway-backends-down",
      "export-not-propagated",
      ...SLICES,
      ...SERVICE,
      "workload-not-placed",
    ),
    fromCluster(...SLICES),
  ),
  "endpointslice-api-missing": either(sameCluster("cluster-unreadable", ...SLICES, ...SERVICE), fromCluster(...SLICES)),
  "namespace-missing": sameCluster(
    "workload-not-placed",
    "export-not-propagated",
    "sync-failing",
    ...SLICES,
    ...SERVICE,
  ),
  "crd-missing": (cause, effect) =>
    cause.providers
      ? (effect.code === "export-not-propagated" && unscheduled(cause, effect)) || providerLacksService(cause, effect)
      : (effect.code === "import-not-propagated" && unscheduled(cause, effect)) ||
        sameCluster(...SLICES, "derived-service-not-delivered")(cause, effect),
  "export-not-propagated": (cause, effect) => providerLacksService(cause, effect) || effect.code === "orphaned-objects",
  "service-not-scheduled": providerLacksService,
  "service-not-applied": providerLacksService,
  "gateway-not-running": anywhere("load-balancer-unserved"),
  ...Object.fromEntries(UNSERVED.map((code) => [code, anywhere("load-balancer-unserved")])),
  "engine-not-running": (_, { code, evidence }) => code === "gateway-no-backend" && evidence.field === "metadata.name",
  "headless-import-ignored": anywhere("derived-service-not-delivered"),
  "derived-service-not-delivered": (cause, effect) =>
    sameCluster(...SLICES)(cause, effect) && effect.hop !== "collected",
  "slice-name-collision": (cause, { code, slices = [] }) =>
    SLICES.includes(code) && slices.length > 0 && slices.every((name) => cause.slices?.includes(name)),
};

const EMPTIES_PROVIDERS: Code[] = [
  ...BACKENDS,
  "service-not-found",
  "service-not-scheduled",
  "service-not-applied",
  "namespace-missing",
  "cluster-not-ready",
  "endpointslice-api-missing",
];

export function explains(cause: Draft, effect: Draft): boolean {
  if (effect.code === "no-ready-endpoints")
    return EMPTIES_PROVIDERS.includes(cause.code) && cause.consumers === undefined && cause.severity !== "info";
  return cause !== effect && CONSEQUENCES[cause.code]?.(cause, effect) === true;
}

export const isRootCause = (effect: Draft, all: readonly Draft[]) => !all.some((cause) => explains(cause, effect));
