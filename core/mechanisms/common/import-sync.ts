import type { Declared } from "../../flow/declaration";
import type { Flow } from "../../flow/types";
import { msg } from "../../language/text";
import { MAX_NAME_LENGTH } from "../../objects/keys";

export const IMPORT_SYNCING = {
  receiversOf: ({ consumers }: Flow) => consumers,
  // The derived Service follows from the import alone.
  whyServiceUnknown: () => undefined,
  whyIdle: ({ consumerServiceName: name }: Declared) =>
    name.length > MAX_NAME_LENGTH
      ? ({
          code: "not-allowed",
          reason: msg("{name} would be longer than {limit} characters.", { name, limit: MAX_NAME_LENGTH }),
        } as const)
      : undefined,
  // An import that was placed in a cluster has tolerated its taints, and so would its derived Service.
  obeysTaints: false,
};

const IMPORT_GONE = msg("The ServiceImport is gone.");

export const IMPORT_SYNC_WORDS = {
  serviceGone: IMPORT_GONE,
  declarationGone: IMPORT_GONE,
  serviceDiffers: msg("It differs from the import."),
  listsUnknown: msg("Fairlead cannot read which clusters the ServiceImport is propagated to, so nothing is removed."),
  noLongerReceiver: msg("This cluster is no longer a consumer."),
  noRoute: (cluster: string) =>
    msg(
      "Fairlead has no route to {cluster} and Karmada collects nothing from it, so it cannot be synced. Pass --member {cluster}=CONTEXT, or see that its karmada-agent runs and has applied the export.",
      { cluster },
    ),
};
