import { HUB } from "../../fleet/reader";
import type { ServingExport } from "../../flow/declaration";
import { msg } from "../../language/text";
import { derivedNameTooLong } from "../common/import-rules";
import { STAYS_IN_KARMADA } from "../common/karmada-create";
import { KARMADA_IMPORT } from "../karmada-import";
import { EXPORT_DRAINING } from "../karmada-import/drain";
import { EXPORT_REPAIRS } from "../karmada-import/repairs";
import { EXPORT_RULES } from "../karmada-import/rules";
import type { Mechanism, Syncing } from "../mechanism";
import { collectedSupply, collectionFaults, controlPlaneAsUser } from "./collection";
import { declareServingExport } from "./declare";
import { SERVING_EXPORT_LOOK } from "./look";
import { SERVING_EXPORT_VIEW } from "./view";

/** A ServiceExport that a MultiClusterIngress or a load-balancer provider uses. It is complete once it is collected. */
export const SERVING_EXPORT: Mechanism<ServingExport> = {
  look: SERVING_EXPORT_LOOK,
  discovery: KARMADA_IMPORT.discovery,
  declare: declareServingExport,
  wantedService: () => undefined,
  tracing: { copiesOwnSlices: true, findBreaks: () => [] },
  diagnosing: {
    rules: [...EXPORT_RULES, derivedNameTooLong, collectionFaults],
    wordings: {},
    needsFeatureGate: false,
    needsEngine: () => false,
    whyListsIncomplete: ({ facts, providers }) =>
      facts.ofService(HUB, "EndpointSlice").unknown ??
      (providers.length === 0 ? facts.ofService(HUB, "ResourceBinding").unknown : undefined),
    knowsPlacement: ({ bindings }) => bindings !== undefined,
    supplyOfWhole: collectedSupply,
  },
  // The engine still removes what it wrote for an import that has been deleted.
  syncing: {
    ...(KARMADA_IMPORT.syncing as Syncing),
    whyIdle: () => ({ code: "not-allowed", reason: msg("It has no import, so there is nothing to sync.") }),
  },
  viewing: SERVING_EXPORT_VIEW,
  authoring: null,
  draining: { ...EXPORT_DRAINING, outsideUserOf: controlPlaneAsUser },
  removalOf: ({ declaration }) => ({
    objects: declaration.objects,
    effects: [msg("The ingress or load balancer that it serves loses these endpoints."), STAYS_IN_KARMADA],
  }),
  repairs: EXPORT_REPAIRS,
};
