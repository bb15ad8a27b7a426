import type { LeadUp } from "@/core/api/types";
import { formatSpan } from "@/core/history/period";
import type { Worded } from "@/core/language/text";
import { utcTime } from "@/core/util/time";
import { useT } from "../language/use-t";
import { Diff } from "../ui/diff";

/** A change in words, which unfolds to its diff. */
export function ChangeText({ text, diff = [], open }: { text: string; diff?: string[]; open?: boolean }) {
  if (diff.length === 0) return <span>{text}</span>;
  return (
    <details open={open} className="min-w-0 grow">
      <summary>{text}</summary>
      <Diff lines={diff} />
    </details>
  );
}

/** What changed before something that began `at`, the latest first. */
export function LeadUpList({ leadUp, at }: { leadUp: Worded<LeadUp>; at: number }) {
  const t = useT();
  return (
    <ul aria-label={t("What changed just before")} className="grid grid-cols-[auto_minmax(0,1fr)] gap-x-2.5 gap-y-0.5">
      {leadUp.toReversed().map((item) => (
        <li key={item.at + item.text} className="col-span-2 grid grid-cols-subgrid">
          <time
            dateTime={new Date(item.at).toISOString()}
            title={utcTime(item.at)}
            className="shrink-0 text-muted tabular-nums"
          >
            {at - item.at < 1000 ? t("Same moment") : t("{span} before", { span: formatSpan(at - item.at) })}
          </time>
          <ChangeText {...item} />
        </li>
      ))}
    </ul>
  );
}
