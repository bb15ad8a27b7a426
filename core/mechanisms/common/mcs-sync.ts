import { HUB } from "../../fleet/reader";
import { membersOf } from "../../flow/members";
import { msg } from "../../language/text";
import type { Syncing } from "../mechanism";
import { KARMADA_SYNC_WORDS, karmadaClaim } from "./karmada-sync";

export const MCS_SYNCING: Syncing = {
  receiversOf: membersOf,
  whyServiceUnknown: ({ facts }) => facts.ofService(HUB, "Service").unknown,
  whyListsUnknown: ({ facts }) => facts.inCluster(HUB, "Cluster").unknown,
  whyIdle: ({ annotated, service }) =>
    annotated && !service
      ? { code: "no-service", reason: msg("The control plane has no Service of this name.") }
      : undefined,
  claimOn: karmadaClaim,
  obeysTaints: true,
  hubMayDeliver: () => false,
  words: {
    ...KARMADA_SYNC_WORDS,
    serviceGone: msg("The control plane's Service is gone."),
    declarationGone: msg("The MultiClusterService is gone."),
    serviceDiffers: msg("It differs from the control plane's Service."),
    listsUnknown: msg("The list of Clusters cannot be read, so nothing is removed."),
    noLongerReceiver: msg("This cluster neither provides nor consumes any more."),
    noRoute: (cluster) =>
      msg(
        "Fairlead has no route to {cluster} and Karmada collects nothing from it, so it cannot be synced. Pass --member {cluster}=CONTEXT, or turn on the MultiClusterService gate in its karmada-agent.",
        { cluster },
      ),
  },
};
