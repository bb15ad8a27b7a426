import { useUrlState } from "../data/use-url-state";
import { useT } from "../language/use-t";
import { LinkedProblem } from "./linked-problem";
import { ProblemItem } from "./problem-item";
import type { Problems } from "./use-problems";

const NONE_OPEN = "none";

/** It says that there is none only once everything has been read. */
export function ProblemHeading({ data }: { data?: Problems }) {
  const t = useT();
  const words = () => {
    if (!data || (data.loading && data.total === 0)) return t("Looking for problems");
    const { total, touched, scope } = data;
    if (total === 0) return scope ? t("No problems seen") : t("No problems");
    return t(
      "{total, plural, one {# problem} other {# problems}}{touched, plural, =0 {} one { in # service} other { in # services}}",
      { total, touched },
    );
  };
  return (
    <div className="min-w-0">
      <h2 className="text-[15px] font-semibold">{words()}</h2>
      {data?.scope && <p className="text-xs text-muted">{data.scope}</p>}
    </div>
  );
}

/** One problem is open at a time. Until the user chooses, it is the worst, if that is more than one service's own. */
export function ProblemList({ data: { problems, total } }: { data: Problems }) {
  const t = useT();
  const [chosen, choose] = useUrlState("problem");
  const [all, showAll] = useUrlState("problems");
  const [worst] = problems;
  const open = chosen || (worst?.serviceCount === 1 ? undefined : worst?.key);
  const more = total - problems.length;
  const isUnlisted = chosen !== "" && chosen !== NONE_OPEN && !problems.some(({ key }) => key === chosen);
  if (!worst && !isUnlisted) return null;
  return (
    <div className="@container">
      <ul className="divide-y divide-line border-t border-line">
        {isUnlisted && <LinkedProblem key={chosen} problemKey={chosen} onClose={() => choose(NONE_OPEN)} />}
        {problems.map((problem) => (
          <ProblemItem
            key={problem.key}
            problem={problem}
            open={problem.key === open}
            onToggle={() => choose(problem.key === open ? NONE_OPEN : problem.key)}
          />
        ))}
      </ul>
      {(more > 0 || all) && (
        <p className="flex items-center gap-4 border-t border-line px-4 py-1.5 pl-10 text-[13px]">
          {all && more > 0 && <span className="text-muted">{t("{count} more", { count: more })}</span>}
          <button type="button" onClick={() => showAll(all ? "" : "all")} className="min-h-6 text-link hover:underline">
            {all
              ? t("Show only the worst")
              : t("{count, plural, one {Show # more problem} other {Show # more problems}}", { count: more })}
          </button>
        </p>
      )}
    </div>
  );
}
