import Link from "next/link";
import { historyOfProblem } from "../history/links";
import { useT } from "../language/use-t";
import { ProblemItem } from "./problem-item";
import { choiceFor } from "./sizes";
import { useProblems } from "./use-problems";

/** The problem that the URL names, as an alert's link does, where it is not among the worst few or has closed. */
export function LinkedProblem({ problemKey: key, onClose }: { problemKey: string; onClose(): void }) {
  const t = useT();
  const { data } = useProblems({ ...choiceFor(1, false), key });
  const [problem] = data?.problems ?? [];
  if (problem) return <ProblemItem problem={problem} open onToggle={onClose} />;
  if (!data || data.loading) return null;
  return (
    <li className="flex flex-wrap items-baseline gap-x-3 bg-well px-4 py-2.5 text-[13px]">
      {t("The problem that was chosen is no longer listed.")}
      <Link href={historyOfProblem(key)} prefetch={false} className="min-h-6 text-link underline">
        {t("See how it ended")}
      </Link>
      <button type="button" onClick={onClose} className="min-h-6 text-link underline">
        {t("Dismiss")}
      </button>
    </li>
  );
}
