import type { Diagnosis } from "../diagnosis/diagnose";
import type { Health } from "../findings/standing";
import { serviceTopic } from "../fleet/topics";

export interface Filters {
  namespace?: string;
  /** `namespace/name` of one service, or a part of that. */
  service?: string;
  health?: Health;
}

export function filtered(diagnoses: readonly Diagnosis[], { namespace, service = "", health }: Filters) {
  const wanted = service.replace(/\s/g, "").toLowerCase();
  const matching = diagnoses.filter(({ flow }) => serviceTopic(flow.id).includes(wanted));
  // shop/cart does not bring shop/cart-v2 with it.
  const exact = matching.filter(({ flow }) => serviceTopic(flow.id) === wanted);
  return (exact.length > 0 ? exact : matching).filter(
    (each) => (!namespace || each.flow.id.namespace === namespace) && (!health || each.health === health),
  );
}
