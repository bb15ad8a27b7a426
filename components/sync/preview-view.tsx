import { msg, type Text, type Worded } from "@/core/language/text";
import type { ClusterPreview, PlannedChangeView, SyncPreview } from "@/core/plan/preview";
import { useT } from "../language/use-t";
import { Badge } from "../ui/badge";
import { Diff } from "../ui/diff";
import { Notice } from "../ui/notice";
import { Sign } from "../ui/sign";

const MAX_DIFF_LINES = 12;
const HEADINGS: Record<Worded<PlannedChangeView>["action"], (object: string) => Text> = {
  create: (object) => msg("Create {object}", { object }),
  update: (object) => msg("Update {object}", { object }),
  delete: (object) => msg("Delete {object}", { object }),
  "hand-over": (object) => msg("Hand over {object}", { object }),
  adopt: (object) => msg("Adopt {object}", { object }),
};

function PlannedWrite({
  change: { action, kind, name, via, reason, added, removed },
}: {
  change: Worded<PlannedChangeView>;
}) {
  const t = useT();
  const lines = [...added.map((line) => `+ ${line}`), ...removed.map((line) => `- ${line}`)];
  return (
    <li className="px-3.5 py-2.5">
      <p className="flex flex-wrap items-center gap-x-1.5">
        <span className="font-medium">{t.of(HEADINGS[action](kind))}</span> <code className="text-[13px]">{name}</code>
        {via === "work" && <Badge>{t("through a Work")}</Badge>}
      </p>
      <p className="text-[13px] text-muted">{reason}</p>
      <Diff lines={lines} limit={MAX_DIFF_LINES} />
    </li>
  );
}

function Cluster({ preview: { cluster, changes, holds, denied, failures } }: { preview: Worded<ClusterPreview> }) {
  const t = useT();
  const faults = [
    ...failures.map((reason) => t("Sync is failing here. {reason}", { reason })),
    ...denied.map((right) => t("These credentials lack a right: {right}.", { right })),
    ...holds.filter(({ code }) => code === "other-owner").map(({ reason }) => reason),
  ];
  return (
    <section aria-label={cluster} className="rounded-xl border border-line wrap-anywhere">
      <h3 className="flex justify-between px-3.5 py-2 font-semibold">
        {cluster}
        <span className="font-normal text-muted">
          {changes.length > 0
            ? t("{count, plural, one {# change} other {# changes}}", { count: changes.length })
            : t("No change")}
        </span>
      </h3>
      <ul className="*:border-t *:border-line">
        {faults.map((fault) => (
          <li key={fault} className="flex gap-2 px-3.5 py-2.5 text-[13px]">
            <Sign state="failed" className="mt-0.5" />
            {fault}
          </li>
        ))}
        {changes.map((change) => (
          <PlannedWrite key={`${change.kind} ${change.name} ${change.reason}`} change={change} />
        ))}
        {holds
          .filter(({ code }) => code !== "other-owner")
          .map(({ reason }) => (
            <li key={reason} className="flex gap-2 px-3.5 py-2.5 text-[13px]">
              <Sign state="waiting" silent className="mt-0.5" />
              {reason}
            </li>
          ))}
      </ul>
    </section>
  );
}

export function PreviewView({ preview: { holds, clusters } }: { preview: Worded<SyncPreview> }) {
  return (
    <>
      {holds.map(({ reason }) => (
        <Notice key={reason} state="warning" title={reason} />
      ))}
      {clusters.map((each) => (
        <Cluster key={each.cluster} preview={each} />
      ))}
    </>
  );
}
