import clsx from "clsx";

const MAX_DOTS = 8;

/** A dot for each endpoint, or a bar where there are many. Grey ones are in use, though no provider has them. */
export function Dots({ filled, total }: { filled: number | null; total: number | null }) {
  if (!total || filled === null) return null;
  const dots = Math.max(total, filled);
  if (dots > MAX_DOTS) {
    return (
      <span aria-hidden className="h-1.5 w-14 shrink-0 overflow-hidden rounded-full bg-bad/30">
        <span className="block h-full bg-good" style={{ width: `${Math.min(100, (100 * filled) / total)}%` }} />
      </span>
    );
  }
  return (
    <span aria-hidden className="flex shrink-0 gap-0.5">
      {[...Array(dots).keys()].map((dot) => (
        <span
          key={dot}
          className={clsx(
            "size-2 rounded-full",
            dot >= total ? "bg-muted" : dot < filled ? "bg-good" : "border border-bad",
          )}
        />
      ))}
    </span>
  );
}
