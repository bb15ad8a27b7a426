import clsx from "clsx";
import { useT } from "../language/use-t";

/** Lines that start with `+`, `-` or a space. */
export function Diff({ lines, limit = 60 }: { lines: string[]; limit?: number }) {
  const t = useT();
  if (lines.length === 0) return null;
  return (
    <div className="mt-1.5 rounded-lg bg-page px-3 py-1.5 font-mono text-xs/5 whitespace-pre-wrap">
      {[...lines.slice(0, limit).entries()].map(([number, line]) => (
        <p
          key={number}
          className={clsx(line.startsWith("+") ? "text-good" : line.startsWith("-") ? "text-bad" : "text-muted")}
        >
          {line}
        </p>
      ))}
      {lines.length > limit && <p className="text-muted">{t("and {count} more", { count: lines.length - limit })}</p>}
    </div>
  );
}
