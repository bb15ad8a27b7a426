import type { ServiceReport } from "@/core/api/types";
import type { Worded } from "@/core/language/text";
import { useLive } from "../data/live-provider";
import { useT } from "../language/use-t";

/** Why each kind of change to a service is locked, if it is. */
export function useDenied(service: Worded<ServiceReport> | undefined): NonNullable<Worded<ServiceReport>["denied"]> {
  const t = useT();
  const outage = useLive().status.problem && t("Nothing can be changed until the control plane can be read.");
  return outage ? { edit: outage, delete: outage, sync: outage } : (service?.denied ?? {});
}
