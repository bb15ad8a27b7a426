"use client";

import { useState } from "react";
import { useUrlState } from "../data/use-url-state";
import { useT } from "../language/use-t";
import { Card } from "../ui/card";
import { KarmadaHealth } from "./karmada-health";
import { ProblemHeading, ProblemList } from "./problem-list";
import { choiceFor, FIRST_PROBLEMS } from "./sizes";
import { type Problems, useProblems } from "./use-problems";

/** The problems and Karmada's health, across a page. The list below it reports a request that fails. */
export function ProblemCard({ initial }: { initial?: Problems }) {
  const t = useT();
  const [all] = useUrlState("problems");
  const [allAtFirst] = useState(all);
  const { data, error } = useProblems(choiceFor(FIRST_PROBLEMS.list, all), all === allAtFirst ? initial : undefined);
  if (error && !data) return null;
  return (
    <Card aria-label={t("Problems")} className="overflow-hidden">
      <div className="flex flex-wrap items-center justify-between gap-x-6 gap-y-2 px-4 py-3">
        <ProblemHeading data={data} />
        <KarmadaHealth initial={initial?.karmada} />
      </div>
      {data && <ProblemList data={data} />}
    </Card>
  );
}
