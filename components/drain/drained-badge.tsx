import { listed } from "@/core/language/words";
import { utcTime } from "@/core/util/time";
import { useDrains } from "../data/queries";
import { useT } from "../language/use-t";
import { Badge } from "../ui/badge";

/** It is absent unless the cluster is drained from some service. */
export function DrainedBadge({ cluster }: { cluster: string }) {
  const t = useT();
  const mark = useDrains().find((each) => each.cluster === cluster);
  if (!mark?.services) return null;
  const { by, at, inUse, provides } = mark;
  return (
    <Badge state="warning" title={t("Drained by {by}, {when}.", { by: listed(by), when: utcTime(at) })}>
      {inUse + provides > 0 ? t("Partly drained") : t("Drained")}
    </Badge>
  );
}
