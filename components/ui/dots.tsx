import clsx from "clsx";

const MAX_DOTS = 8;

/** Only a live endpoint is green. Each kind also has a shape of its own. */
const LOOKS = {
  live: { dot: "rounded-full bg-good", bar: "bg-good" },
  unverified: { dot: "rounded-full border border-dashed border-muted", bar: "bg-edge" },
  dead: { dot: "rounded-xs bg-bad", bar: "bg-bad" },
  missing: { dot: "rounded-full border border-bad", bar: "bg-bad/30" },
};
type Sort = keyof typeof LOOKS;

/** A dot for each endpoint, or a bar where there are many. */
export function Dots({ counts }: { counts: Partial<Record<Sort, number | null>> }) {
  const parts = (Object.keys(LOOKS) as Sort[]).map((sort) => ({ sort, amount: counts[sort] ?? 0 }));
  const total = parts.reduce((sum, { amount }) => sum + amount, 0);
  if (total === 0) return null;
  if (total > MAX_DOTS)
    return (
      <span aria-hidden className="flex h-1.5 w-14 shrink-0 overflow-hidden rounded-full">
        {parts.map(({ sort, amount }) => (
          <span key={sort} className={LOOKS[sort].bar} style={{ flexGrow: amount }} />
        ))}
      </span>
    );
  return (
    <span aria-hidden className="flex shrink-0 gap-0.5">
      {parts.flatMap(({ sort, amount }) =>
        [...Array(amount).keys()].map((dot) => (
          <span key={`${sort} ${dot}`} data-endpoint={sort} className={clsx("size-2", LOOKS[sort].dot)} />
        )),
      )}
    </span>
  );
}
