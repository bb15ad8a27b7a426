import { HOPS } from "../../findings/catalogue/scope";
import { isPlainHub } from "../../fleet/hub";
import { serviceTopic } from "../../fleet/topics";
import type { PlainImport } from "../../flow/declaration";
import { msg } from "../../language/text";
import { ANNOTATION } from "../../objects/keys";
import { derivedService } from "../common/import-declaration";
import { derivedServiceGoes, importRepairs } from "../common/import-form";
import { IMPORT_SYNC_WORDS, IMPORT_SYNCING } from "../common/import-sync";
import { reachesNoCluster, supplyThroughConsumers } from "../common/through-consumers";
import type { Mechanism } from "../mechanism";
import { uncopied } from "./breaks";
import { declarePlainImport } from "./declare";
import { exportedService, PLAIN_IMPORT_AUTHORING } from "./form";
import { PLAIN_IMPORT_LOOK } from "./look";
import { PLAIN_IMPORT_RULES } from "./rules";
import { PLAIN_HUB_WORDINGS } from "./wordings";

/**
 * A ServiceImport on a hub that is not Karmada. There are no Clusters, bindings or Works, and only our engine delivers.
 */
export const PLAIN_IMPORT: Mechanism<PlainImport> = {
  look: PLAIN_IMPORT_LOOK,
  discovery: {
    appliesTo: (fleet, id) => id.kind === "ServiceImport" && isPlainHub(fleet, serviceTopic(id)),
    kindsInMembers: ["ServiceExport"],
  },
  declare: declarePlainImport,
  wantedService: derivedService,
  tracing: { copiesOwnSlices: true, findBreaks: uncopied },
  diagnosing: {
    rules: PLAIN_IMPORT_RULES,
    wordings: PLAIN_HUB_WORDINGS,
    needsFeatureGate: false,
    needsEngine: () => true,
    whyListsIncomplete: () => undefined,
    knowsPlacement: () => true,
    supplyOfWhole: supplyThroughConsumers,
  },
  syncing: {
    ...IMPORT_SYNCING,
    whyListsUnknown: () => undefined,
    claimOn: () => undefined,
    hubMayDeliver: () => false,
    words: {
      ...IMPORT_SYNC_WORDS,
      serviceLacking: () => msg("The cluster lacks it."),
      uncarried: (missing, provider) =>
        msg(
          "{count, plural, one {# ready endpoint} other {# ready endpoints}} of {provider} {count, plural, one {has} other {have}} not been copied here.",
          { count: missing, provider },
        ),
      noConsumers: msg("The annotation {annotation} names no member.", { annotation: ANNOTATION.consumers }),
    },
  },
  viewing: {
    hops: HOPS.filter((hop) => hop !== "collected" && hop !== "dispatched"),
    hubKinds: ["ServiceImport"],
    showsWorks: false,
    hubTitle: ({ facts }) => facts.fleet.controlPlane,
    hubLines: ({ declaration: { serviceImport, optedIn } }) => [
      serviceImport ? msg("Has the ServiceImport") : msg("Has no ServiceImport"),
      optedIn ? msg("Fairlead copies the slices") : msg("Nothing copies the slices"),
    ],
    effectWithoutConsumers: reachesNoCluster,
    gatewayOf: () => undefined,
    traitsOf: () => [],
    whyConsumer: (_, cluster) => msg("{cluster} is a consumer", { cluster }),
  },
  authoring: PLAIN_IMPORT_AUTHORING,
  draining: null,
  removalOf: ({ declaration }) => ({
    objects: declaration.objects,
    effects: [
      ...derivedServiceGoes(declaration),
      msg("The workload, the Service and its ServiceExport stay in the members."),
    ],
  }),
  repairs: importRepairs(({ facts, declaration }) => exportedService(facts, declaration.exported)?.service),
};
