"use client";

import clsx from "clsx";
import Link from "next/link";
import { useId, useState } from "react";
import type { Dependant, State } from "@/core/api/types";
import { serviceKey } from "@/core/fleet/service-id";
import { msg, type Text, type Worded } from "@/core/language/text";
import { failureIn } from "../data/api";
import { useWhatIf } from "../data/queries";
import { useT } from "../language/use-t";
import { pathForConsumer, ServiceLink } from "../services/service-link";
import { Loading } from "../ui/empty-state";
import { Sign } from "../ui/sign";
import { TEXT } from "../ui/tone";
import { MoreButton } from "./more-button";

const [FIRST_SHOWN, PAGE_SIZE, CALLERS_SHOWN] = [5, 50, 4];

const GROUPS: { outcome: Dependant["outcome"]; state: State; heading(count: number): Text }[] = [
  { outcome: "lost", state: "failed", heading: (count) => msg("{count} would have nothing live", { count }) },
  { outcome: "unknown", state: "unknown", heading: (count) => msg("{count} cannot be told", { count }) },
  { outcome: "kept", state: "passed", heading: (count) => msg("{count} would keep endpoints", { count }) },
];

function Service({ service, state }: { service: Worded<Dependant>; state: State }) {
  const t = useT();
  const [all, showAll] = useState(false);
  const callers = all ? service.callers : service.callers.slice(0, CALLERS_SHOWN);
  return (
    <li className="py-1.5">
      <span className="flex items-center gap-1.5">
        <Sign state={state} silent />
        <ServiceLink id={service} consumer={service.callers[0]?.cluster} />
      </span>
      <p className="pl-5 text-xs text-muted">{service.summary}</p>
      <ul aria-label={t("Callers")} className="flex flex-wrap gap-x-3 pl-5 text-xs">
        {callers.map(({ cluster, outcome, tally }) => (
          <li key={cluster}>
            <Link
              href={pathForConsumer(service, cluster)}
              prefetch={false}
              className="inline-block py-1 wrap-anywhere hover:underline"
            >
              <span className="font-medium">{cluster}</span>{" "}
              <span className={outcome === "lost" ? "text-bad" : "text-muted"}>{tally}</span>
            </Link>
          </li>
        ))}
      </ul>
      <MoreButton count={service.callers.length - callers.length} onClick={() => showAll(true)} />
    </li>
  );
}

function Answer({ cluster }: { cluster: string }) {
  const t = useT();
  const [limit, setLimit] = useState(FIRST_SHOWN);
  const { data, error } = useWhatIf(cluster, limit);
  if (!data && error) return <p className="mt-1 text-muted">{t.of(failureIn(error).message)}</p>;
  if (!data) return <Loading>{t("Reading the fleet")}</Loading>;
  const { verdict, services, outcomes, scope } = data;
  return (
    <>
      <p className="mt-1 wrap-anywhere">
        <strong className={clsx("font-medium", TEXT[verdict.state])}>{verdict.text}</strong> {verdict.detail}
      </p>
      {scope && <p className="text-xs text-muted">{scope}</p>}
      {GROUPS.filter(({ outcome }) => outcomes[outcome] > 0).map(({ outcome, state, heading }) => {
        const shown = services.filter((service) => service.outcome === outcome);
        const title = t.of(heading(outcomes[outcome]));
        return (
          <div key={outcome} className="mt-3 text-[13px]">
            <p className="text-xs font-semibold text-muted">{title}</p>
            <ul aria-label={title} className="grid grid-cols-[repeat(auto-fill,minmax(min(17rem,100%),1fr))] gap-x-6">
              {shown.map((service) => (
                <Service key={serviceKey(service)} service={service} state={state} />
              ))}
            </ul>
            <MoreButton count={outcomes[outcome] - shown.length} onClick={() => setLimit(limit + PAGE_SIZE)} />
          </div>
        );
      })}
    </>
  );
}

/** It has padding and no border, so that it fits a card or a panel. */
export function WhatIf({ cluster }: { cluster: string }) {
  const t = useT();
  const heading = useId();
  return (
    <section aria-labelledby={heading} className="px-4 py-3">
      <h2 id={heading} className="font-semibold wrap-anywhere">
        {t("What if {cluster} goes down?", { cluster })}
      </h2>
      <Answer key={cluster} cluster={cluster} />
    </section>
  );
}
