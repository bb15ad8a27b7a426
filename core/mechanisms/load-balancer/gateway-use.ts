import type { LoadBalancer } from "../../flow/declaration";
import type { Flow } from "../../flow/types";
import { gatewayStatus } from "../../gateway/status";
import { msg } from "../../language/text";
import type { OutsideUser } from "../mechanism";
import { wantsGateway } from "./declare";

/** Only our own gateway tells where it sends calls, and only while it runs. */
export function gatewayAsUser(flow: Flow<LoadBalancer>): OutsideUser | undefined {
  const { running, report } = gatewayStatus(flow);
  if (!wantsGateway(flow) || report?.refusals.some(({ reason }) => reason === "other-provider")) return undefined;
  const backends = report?.listeners.flatMap(({ clusters }) => clusters).filter(({ up }) => up > 0) ?? [];
  return {
    name: msg("the gateway"),
    endpointsOf: (cluster) =>
      running && report ? (backends.find((each) => each.cluster === cluster)?.endpoints ?? 0) : null,
  };
}
