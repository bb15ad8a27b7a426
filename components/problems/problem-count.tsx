import clsx from "clsx";
import Link from "next/link";
import { useT } from "../language/use-t";
import { Sign } from "../ui/sign";
import { TEXT } from "../ui/tone";
import { useProblemTotals } from "./use-problems";

/** It says that there are none only once everything has been read. */
export function ProblemCount() {
  const t = useT();
  const { data, error } = useProblemTotals();
  if (!data || (data.total === 0 && (data.loading || error))) return null;
  const { total, errors, scope } = data;
  const state = errors > 0 ? "failed" : total > 0 ? "warning" : undefined;
  return (
    <Link
      href="/"
      prefetch={false}
      title={scope}
      className={clsx(
        "flex min-h-6 items-center gap-1 whitespace-nowrap hover:underline",
        state ? ["font-semibold", TEXT[state]] : "text-muted",
      )}
    >
      {state && <Sign state={state} silent />}
      {total > 0
        ? t("{count, plural, one {# problem} other {# problems}}", { count: total })
        : scope
          ? t("No problems seen")
          : t("No problems")}
    </Link>
  );
}
