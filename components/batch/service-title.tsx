import type { ServiceId } from "@/core/fleet/service-id";
import { DEFAULT_KIND } from "@/core/fleet/service-kinds";

/** It is no link, as leaving the page would lose the preview. */
export const ServiceTitle = ({ id: { namespace, name, kind } }: { id: ServiceId }) => (
  <span>
    <span className="text-muted">{namespace} / </span>
    <span className="font-semibold">{name}</span>
    {kind !== DEFAULT_KIND && <span className="text-xs text-muted"> {kind}</span>}
  </span>
);
