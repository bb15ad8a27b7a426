import { useState } from "react";
import type { ProblemView } from "@/core/api/types";
import { serviceKey } from "@/core/fleet/service-id";
import type { Worded } from "@/core/language/text";
import { listed } from "@/core/language/words";
import { useT } from "../language/use-t";
import { ServiceLink } from "../services/service-link";
import { Sign } from "../ui/sign";
import { STATE_OF_HEALTH } from "../ui/tone";
import { MOST_SERVICES } from "./sizes";
import { useProblems } from "./use-problems";

type Problem = Worded<ProblemView>;

function Rows({ services }: Pick<Problem, "services">) {
  const t = useT();
  return (
    <ul aria-label={t("Services that it touches")}>
      {services.map((service) => {
        const [worst, ...others] = service.consumers;
        return (
          <li key={serviceKey(service)} className="flex flex-wrap items-center gap-x-2">
            <Sign state={STATE_OF_HEALTH[service.health]} />
            <ServiceLink id={service} consumer={worst} />
            <span
              className="ml-auto text-xs text-muted"
              title={others.length > 0 ? t.of(listed(service.consumers, 12)) : undefined}
            >
              {worst && `${worst}: ${service.tally}`}
            </span>
          </li>
        );
      })}
    </ul>
  );
}

function AllRows({ problem }: { problem: Problem }) {
  const t = useT();
  const { data } = useProblems({ key: problem.key, services: MOST_SERVICES });
  const { services, serviceCount } = data?.problems[0] ?? problem;
  return (
    <>
      <Rows services={services} />
      {data && serviceCount > services.length && (
        <p className="text-muted">{t("{count} more", { count: serviceCount - services.length })}</p>
      )}
    </>
  );
}

/** The services that a problem touches, the worst first. Each leads to its worst hit consumer. */
export function ProblemServices({ problem }: { problem: Problem }) {
  const t = useT();
  const [all, setAll] = useState(false);
  const more = problem.serviceCount - problem.services.length;
  if (problem.serviceCount === 0) return null;
  return (
    <div className="min-w-0 text-[13px]">
      {all ? <AllRows problem={problem} /> : <Rows services={problem.services} />}
      {!all && more > 0 && (
        <button type="button" onClick={() => setAll(true)} className="min-h-6 text-link hover:underline">
          {t("{count} more", { count: more })}
        </button>
      )}
    </div>
  );
}
