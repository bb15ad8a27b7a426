import clsx from "clsx";
import type { MatchView, NoMatch } from "@/core/api/search";
import type { Worded } from "@/core/language/text";
import { useT } from "../language/use-t";

export function PartialBadge() {
  const t = useT();
  return (
    <span className="rounded-full border border-dashed border-edge px-2 text-xs whitespace-nowrap text-muted">
      {t("Partial match")}
    </span>
  );
}

export const Reasons = ({ reasons, className }: { reasons: string[]; className?: string }) =>
  [...new Set(reasons)].map((reason) => (
    <span key={reason} className={clsx("block wrap-anywhere", className)}>
      {reason}
    </span>
  ));

/** Says in a service's row how a search found it. */
export function MatchNote({ match }: { match?: Worded<MatchView> }) {
  if (!match || (!match.partial && match.reasons.length === 0)) return null;
  return (
    <span className="my-1 flex flex-col items-start gap-0.5 border-l-2 border-link pl-2 text-xs font-normal">
      {match.partial && <PartialBadge />}
      <Reasons reasons={match.reasons} />
    </span>
  );
}

export const NoMatchText = ({ searched, unsearched }: Worded<NoMatch>) => (
  <>
    {searched} {unsearched && <span className="mt-2 block text-ink">{unsearched}</span>}
  </>
);
