import clsx from "clsx";

const MAX_DOTS = 8;

/** A dot for each endpoint, or a bar where there are many. The numbers always stand beside it. */
export function Dots({ filled, total }: { filled: number | null; total: number | null }) {
  if (!total || filled === null) return null;
  if (total > MAX_DOTS) {
    return (
      <span aria-hidden className="h-1.5 w-14 shrink-0 overflow-hidden rounded-full bg-bad/30">
        <span className="block h-full bg-good" style={{ width: `${Math.min(100, (100 * filled) / total)}%` }} />
      </span>
    );
  }
  return (
    <span aria-hidden className="flex shrink-0 gap-0.5">
      {[...Array(total).keys()].map((dot) => (
        <span key={dot} className={clsx("size-2 rounded-full", dot < filled ? "bg-good" : "border border-bad")} />
      ))}
    </span>
  );
}
