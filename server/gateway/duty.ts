import { HUB } from "@/core/fleet/reader";
import { singletonTopic } from "@/core/fleet/topics";
import { GATEWAY_NAME } from "@/core/objects/keys";
import type { ConnectedFleet } from "../fleet/connected-fleet";
import type { Elector } from "../sync/elector";

/** Who has the gateway's Lease, as far as this gateway can tell. */
export type Duty =
  | { is: "ours"; holder: string }
  /** `proven` is false while the holder may be a gateway that died, such as this one before its restart. */
  | { is: "theirs"; holder: string; proven: boolean }
  | { is: "open"; holder?: undefined };

/** Makes the function that reads the Lease. Another's hold is proven once the Lease has changed under our eyes. */
export function dutyReader(fleet: ConnectedFleet, elector: Elector): () => Duty {
  let firstSeen: string | undefined;
  return () => {
    const spec = fleet.read(HUB, "Lease", singletonTopic(GATEWAY_NAME)).items?.[0]?.spec;
    if (elector.mayWrite()) {
      firstSeen = elector.identity;
      return { is: "ours", holder: elector.identity };
    }
    const holder = spec?.holderIdentity;
    if (!holder || holder === elector.identity) return { is: "open" };
    const record = `${holder} ${spec.renewTime}`;
    firstSeen ??= record;
    return { is: "theirs", holder, proven: record !== firstSeen };
  };
}
