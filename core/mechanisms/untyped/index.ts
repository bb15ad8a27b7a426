import { inObject } from "../../findings/evidence";
import { draft, type Rule } from "../../findings/finding";
import { HUB } from "../../fleet/reader";
import type { Untyped } from "../../flow/declaration";
import { msg } from "../../language/text";
import { hubService, undeclared } from "../common/declared";
import { STAYS_IN_KARMADA } from "../common/karmada-create";
import { MCS_VIEW } from "../common/karmada-view";
import { MCS_DISCOVERY, mcsOf, readMcs, typeOf } from "../common/mcs-declaration";
import { mcsRemoval } from "../common/mcs-form";
import { MCS_REPAIRS } from "../common/mcs-repairs";
import { deletionStuck, MCS_DIAGNOSING, unregisteredClusters } from "../common/mcs-rules";
import { MCS_SYNCING } from "../common/mcs-sync";
import type { Mechanism } from "../mechanism";
import { INACTIVE_LOOK } from "./look";

const typeMissing: Rule<Untyped> = ({ declaration: { mcs } }) =>
  mcs ? [draft("type-missing", {}, { evidence: inObject(HUB, mcs, "spec.types") })] : [];

/** A MultiClusterService that names no type, or what a deleted one has left behind. It reaches no cluster. */
export const UNTYPED: Mechanism<Untyped> = {
  look: INACTIVE_LOOK,
  discovery: MCS_DISCOVERY,
  declare(facts) {
    const mcs = mcsOf(facts);
    if (typeOf(mcs)) return undefined;
    const service = hubService(facts);
    const declared = mcs ? readMcs(facts, mcs) : { ...undeclared(facts), service, portsFrom: service };
    return { ...declared, mechanism: "untyped", inEffect: false, providers: [], consumers: [] };
  },
  wantedService: ({ service }) => service,
  tracing: { copiesOwnSlices: false, findBreaks: () => [] },
  diagnosing: {
    ...MCS_DIAGNOSING,
    rules: [unregisteredClusters, typeMissing, deletionStuck],
    needsEngine: () => false,
    supplyOfWhole: () => undefined,
  },
  syncing: {
    ...MCS_SYNCING,
    whyIdle: (declaration) =>
      declaration.mcs && declaration.service
        ? { code: "not-allowed", reason: msg("It has no type, so there is nothing to sync.") }
        : MCS_SYNCING.whyIdle(declaration),
  },
  viewing: { ...MCS_VIEW, hubLines: () => [msg("spec.types is not set")] },
  authoring: null,
  draining: null,
  removalOf: ({ declaration }) => mcsRemoval(declaration.mcs, [STAYS_IN_KARMADA]),
  repairs: MCS_REPAIRS,
};
