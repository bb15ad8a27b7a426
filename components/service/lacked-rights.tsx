import type { ServiceReport } from "@/core/api/types";
import type { Worded } from "@/core/language/text";
import { listed } from "@/core/language/words";
import { groupBy } from "@/core/util/collections";
import { useT } from "../language/use-t";
import { Sign } from "../ui/sign";

/** Names the rights whose lack leaves a table incomplete, each with the clusters that it hides. */
export function LackedRights({ service: { providers, consumers, controlPlane } }: { service: Worded<ServiceReport> }) {
  const t = useT();
  const refused = [...providers, ...consumers, { cluster: controlPlane.name, unread: controlPlane.unread }].flatMap(
    ({ cluster, unread }) => (unread?.lack ? { cluster, lack: unread.lack } : []),
  );
  return [...groupBy(refused, ({ lack }) => lack)].map(([lack, group]) => (
    <p key={lack} className="flex gap-1.5 border-b border-line px-4 py-2.5 text-[13px] wrap-anywhere">
      <Sign state="unknown" silent className="mt-0.5" />
      {t("{lack}, so what is in {clusters} is not known.", {
        lack,
        clusters: listed([...new Set(group.map(({ cluster }) => cluster))]),
      })}
    </p>
  ));
}
