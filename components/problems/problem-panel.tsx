import type { ReactNode } from "react";
import { failureIn } from "../data/api";
import { useLive } from "../data/live-provider";
import { useUrlState } from "../data/use-url-state";
import { useT } from "../language/use-t";
import { ProblemHeading, ProblemList } from "./problem-list";
import { choiceFor, FIRST_PROBLEMS } from "./sizes";
import { useProblems } from "./use-problems";

/** The problems as a column, which scrolls within its parent. */
export function ProblemPanel({ whenNone, children }: { whenNone: string; children?: ReactNode }) {
  const t = useT();
  const { status } = useLive();
  const [all] = useUrlState("problems");
  const { data, error } = useProblems(choiceFor(FIRST_PROBLEMS.panel, all));
  return (
    <section aria-label={t("Problems")} className="h-full min-h-0 overflow-y-auto">
      <div className="px-4 py-3">
        {error && !data ? (
          <p>
            {t("The problems cannot be listed.")} {!status.problem && t.of(failureIn(error).message)}
          </p>
        ) : (
          <ProblemHeading data={data} />
        )}
      </div>
      {data?.total === 0 && <p className="px-4 pb-3 text-[13px] text-muted">{whenNone}</p>}
      {data && <ProblemList data={data} />}
      {children}
    </section>
  );
}
