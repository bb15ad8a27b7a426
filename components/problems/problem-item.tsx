import clsx from "clsx";
import { ChevronDown } from "lucide-react";
import Link from "next/link";
import type { ProblemView } from "@/core/api/types";
import { clusterPath } from "@/core/fleet/cluster-path";
import { serviceTopic } from "@/core/fleet/topics";
import type { Worded } from "@/core/language/text";
import { listed } from "@/core/language/words";
import { useLive } from "../data/live-provider";
import { historyOfProblem } from "../history/links";
import { useT } from "../language/use-t";
import { CodeBlock } from "../ui/code-block";
import { Prose } from "../ui/prose";
import { Sign } from "../ui/sign";
import { FILL, STATE_OF_SEVERITY, TEXT } from "../ui/tone";
import { ProblemActions } from "./problem-actions";
import { ProblemServices } from "./problem-services";
import { Since } from "./since";

type Problem = Worded<ProblemView>;

function Extent({ problem }: { problem: Problem }) {
  const t = useT();
  const { since, sinceAtLeast, owner, services, serviceCount, consumers } = problem;
  const [first] = services;
  return (
    <span className="flex flex-wrap text-xs text-muted *:not-last:after:px-1.5 *:not-last:after:content-['·']">
      <Since time={since} atLeast={sinceAtLeast} />
      {!owner && (
        <span>
          {first && serviceCount === 1
            ? serviceTopic(first)
            : t("{count, plural, =0 {No service is hit yet} one {# service} other {# services}}", {
                count: serviceCount,
              })}
        </span>
      )}
      {consumers.length > 0 && (
        <span>{t("{count, plural, one {# consumer} other {# consumers}}", { count: consumers.length })}</span>
      )}
    </span>
  );
}

function Details({ problem }: { problem: Problem }) {
  const t = useT();
  const { takenAt } = useLive().status;
  const { key, cause, fix, command, cluster, clusterAtFault, consumers } = problem;
  return (
    <div className="grid gap-x-10 gap-y-3 px-4 pb-4 pl-10 @3xl:grid-cols-2">
      <div className="flex min-w-0 flex-col gap-2 text-[13px]">
        <p>
          <span className="font-semibold">{t("Cause.")}</span> <Prose text={cause} />
        </p>
        <p>
          <span className="font-semibold">{t("Fix.")}</span> <Prose text={fix} />
        </p>
        <ProblemActions problem={problem} />
        {command && <CodeBlock code={command} />}
        <p className="flex flex-wrap gap-x-4 text-link *:min-h-6 *:hover:underline">
          {cluster && clusterAtFault && (
            <Link href={clusterPath(cluster)} prefetch={false}>
              {t("Open {cluster}", { cluster })}
            </Link>
          )}
          {!takenAt && (
            <Link href={historyOfProblem(key)} prefetch={false}>
              {t("How it went")}
            </Link>
          )}
        </p>
      </div>
      <div className="flex min-w-0 flex-col gap-1 text-[13px]">
        {consumers.length > 0 && (
          <p>
            <span className="font-semibold">{t("Felt in.")}</span> {t.of(listed(consumers, 8))}
          </p>
        )}
        <ProblemServices problem={problem} />
      </div>
    </div>
  );
}

export function ProblemItem({ problem, open, onToggle }: { problem: Problem; open: boolean; onToggle(): void }) {
  const state = STATE_OF_SEVERITY[problem.severity];
  return (
    <li className={clsx("wrap-anywhere", open && FILL[state])}>
      <button
        type="button"
        aria-expanded={open}
        onClick={onToggle}
        className={clsx("flex w-full gap-2.5 px-4 py-2.5 text-left -outline-offset-2", !open && "hover:bg-well")}
      >
        <Sign state={state} className="mt-0.75" />
        <span className="flex min-w-0 grow flex-col gap-0.5">
          <span className="flex flex-col gap-x-4 gap-y-0.5 @3xl:flex-row @3xl:items-baseline @3xl:justify-between">
            <span className="font-semibold">
              {problem.owner && <span className="mr-1.5">{serviceTopic(problem.owner)} </span>}
              <span className={TEXT[state]}>{problem.title}</span>
            </span>
            <Extent problem={problem} />
          </span>
          <span className="text-[13px]">{problem.effect}</span>
        </span>
        <ChevronDown aria-hidden className={clsx("mt-0.5 size-4 shrink-0 text-muted", open && "rotate-180")} />
      </button>
      {open && <Details problem={problem} />}
    </li>
  );
}
