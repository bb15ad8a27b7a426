import { isPlainHub } from "../../fleet/hub";
import { HUB } from "../../fleet/reader";
import { serviceTopic } from "../../fleet/topics";
import type { KarmadaImport } from "../../flow/declaration";
import { msg } from "../../language/text";
import { policiesLoading } from "../../placement/policies";
import { derivedService } from "../common/import-declaration";
import { IMPORT_SYNC_WORDS, IMPORT_SYNCING } from "../common/import-sync";
import { findBreaks, stagesOf } from "../common/karmada-breaks";
import { KARMADA_SYNC_WORDS, karmadaClaim } from "../common/karmada-sync";
import { KARMADA_VIEW } from "../common/karmada-view";
import { supplyThroughConsumers } from "../common/through-consumers";
import type { Mechanism } from "../mechanism";
import { declareKarmadaImport } from "./declare";
import { EXPORT_DRAINING } from "./drain";
import { KARMADA_IMPORT_AUTHORING, karmadaImportRemoval } from "./form";
import { KARMADA_IMPORT_LOOK } from "./look";
import { KARMADA_IMPORT_REPAIRS } from "./repairs";
import { KARMADA_IMPORT_RULES } from "./rules";

/** A ServiceExport and a ServiceImport that Karmada's policies place. Consumers call a derived Service. */
export const KARMADA_IMPORT: Mechanism<KarmadaImport> = {
  look: KARMADA_IMPORT_LOOK,
  discovery: {
    appliesTo: (fleet, id) => id.kind === "ServiceImport" && !isPlainHub(fleet, serviceTopic(id)),
    kindsInMembers: [],
  },
  declare: declareKarmadaImport,
  wantedService: derivedService,
  tracing: {
    // A derived Service selects no Pods.
    copiesOwnSlices: true,
    findBreaks(facts, _, link) {
      const { collected, copiedToControlPlane, dispatched, delivered } = stagesOf(facts, link);
      return findBreaks(facts, link, [collected(), copiedToControlPlane(), dispatched("copy"), delivered()]);
    },
  },
  diagnosing: {
    rules: KARMADA_IMPORT_RULES,
    wordings: {},
    needsFeatureGate: false,
    needsEngine: () => true,
    whyListsIncomplete: ({ facts, declaration: { inEffect, consumers, usersUnknown } }) =>
      inEffect && consumers.length === 0
        ? (facts.ofService(HUB, "ResourceBinding").unknown ?? usersUnknown)
        : undefined,
    knowsPlacement: ({ bindings }) => bindings !== undefined,
    supplyOfWhole: supplyThroughConsumers,
  },
  syncing: {
    ...IMPORT_SYNCING,
    // The export's policy may say that a provider is drained, and its copies must not come back for a moment.
    whyServiceUnknown: ({ declaration, facts }) => declaration.serviceExport && policiesLoading(facts),
    whyListsUnknown({ facts }) {
      const placement = facts.ofService(HUB, "ResourceBinding").unknown ?? facts.ofService(HUB, "Work").unknown;
      return facts.inCluster(HUB, "Cluster").unknown ?? placement;
    },
    claimOn: karmadaClaim,
    // Karmada derives no Service from a headless import.
    hubMayDeliver: ({ headless }) => !headless,
    words: {
      ...IMPORT_SYNC_WORDS,
      ...KARMADA_SYNC_WORDS,
      noConsumers: msg("The ServiceImport is not propagated to any cluster."),
    },
  },
  viewing: {
    ...KARMADA_VIEW,
    hubKinds: ["Cluster", "ServiceExport", "ServiceImport", "EndpointSlice", "Service", "ResourceBinding", "Work"],
    traitsOf: () => [],
  },
  authoring: KARMADA_IMPORT_AUTHORING,
  draining: EXPORT_DRAINING,
  removalOf: karmadaImportRemoval,
  repairs: KARMADA_IMPORT_REPAIRS,
};
