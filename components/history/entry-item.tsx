import clsx from "clsx";
import { ChevronDown } from "lucide-react";
import Link from "next/link";
import type { HistoryEntry } from "@/core/api/types";
import { serviceKey } from "@/core/fleet/service-id";
import type { Worded } from "@/core/language/text";
import { useT } from "../language/use-t";
import { Badge } from "../ui/badge";
import { Prose } from "../ui/prose";
import { Sign } from "../ui/sign";
import { STATE_OF_HEALTH, TEXT } from "../ui/tone";
import { EntrySign } from "./entry-sign";
import { ChangeText, LeadUpList } from "./lead-up";
import { timelineAround } from "./links";
import { TimeOfDay } from "./time-of-day";

type Entry = Worded<HistoryEntry>;

/** A cluster that flaps has many steps. The Markdown has them all. */
const MOST_STEPS = 8;

const More = ({ count, onMore }: { count: number; onMore?(): void }) => {
  const t = useT();
  if (count <= 0) return null;
  const words = t("{count} more", { count });
  return onMore ? (
    <button type="button" onClick={onMore} className="min-h-6 self-start text-link hover:underline">
      {words}
    </button>
  ) : (
    <p className="text-muted">{words}</p>
  );
};

function Details({ entry, onMore }: { entry: Entry; onMore?(): void }) {
  const t = useT();
  const { at, until, problem, changes, changeCount, services, serviceCount } = entry;
  return (
    <div className="grid gap-x-10 gap-y-3 px-4 pb-4 text-[13px] sm:pl-28 lg:grid-cols-[3fr_2fr]">
      <div className="flex min-w-0 flex-col gap-2">
        {problem?.cause && (
          <p>
            <span className="font-semibold">{t("Cause.")}</span> <Prose text={problem.cause} />
          </p>
        )}
        {problem?.effect && (
          <p>
            <span className="font-semibold">{t("At its worst.")}</span> {problem.effect}
          </p>
        )}
        {problem && problem.leadUp.length > 0 && (
          <div>
            <p className="font-semibold">{t("What changed just before")}</p>
            <LeadUpList leadUp={problem.leadUp} at={at} />
          </div>
        )}
        {problem && until === undefined && (
          <Link
            href={`/?${new URLSearchParams({ problem: problem.key })}`}
            prefetch={false}
            className="min-h-6 self-start text-link hover:underline"
          >
            {t("See it as it is now")}
          </Link>
        )}
        {changes.map((change, index) => (
          <div key={change.id} className="flex gap-2">
            <TimeOfDay at={change.at} on={at} />
            <ChangeText {...change} open={index === 0} />
          </div>
        ))}
        <More count={changeCount - changes.length} onMore={onMore} />
      </div>
      <div className="flex min-w-0 flex-col">
        <ul aria-label={t("Services that it touched")}>
          {services.map((service) => (
            <li key={serviceKey(service)} className="flex items-center gap-2">
              {service.health && <Sign state={STATE_OF_HEALTH[service.health]} />}
              <Link
                href={timelineAround(service, at, problem ? until : at)}
                prefetch={false}
                className="min-h-6 py-0.5 hover:underline"
              >
                <span className="text-muted">{service.namespace} / </span>
                <span className="font-semibold">{service.name}</span>
              </Link>
            </li>
          ))}
        </ul>
        <More count={serviceCount - services.length} onMore={onMore} />
      </div>
    </div>
  );
}

function Heading({ entry }: { entry: Entry }) {
  const t = useT();
  const { type, at, until, state, title, summary, steps, serviceCount } = entry;
  return (
    <>
      <TimeOfDay at={at} className="mt-px w-15 text-[13px]" />
      <EntrySign entry={entry} />
      <span className="flex min-w-0 grow flex-col gap-0.5">
        <span className="flex flex-wrap items-center gap-x-3">
          <span className={clsx("font-semibold", type === "problem" && TEXT[state])}>{title}</span>
          {type === "problem" && until === undefined && (
            <Badge state={state}>{t("Open", { meaning: "adjective" })}</Badge>
          )}
          <span className="flex flex-wrap text-xs text-muted *:not-last:after:px-1.5 *:not-last:after:content-['·'] md:ml-auto">
            {serviceCount > 1 && <span>{t("{count} services", { count: serviceCount })}</span>}
            {until !== undefined && (
              <span>
                {t("Until")} <TimeOfDay at={until} on={at} />
              </span>
            )}
          </span>
        </span>
        {summary && <span className="text-[13px]">{summary}</span>}
        {steps.slice(-MOST_STEPS).map((step) => (
          <span key={step.at + step.text} className="flex items-center gap-2 text-xs">
            <TimeOfDay at={step.at} on={at} />
            <Sign state={step.state} silent className="size-3" />
            {step.text}
          </span>
        ))}
      </span>
    </>
  );
}

interface Props {
  entry: Entry;
  open: boolean;
  onToggle(): void;
  /** Asks for all its services and changes. Absent once that has been done. */
  onMore?(): void;
}

export function EntryItem({ entry, open, onToggle, onMore }: Props) {
  const row = "flex w-full gap-2.5 px-4 py-2.5 text-left";
  if (entry.type === "gap" || entry.type === "cluster")
    return (
      <li className={clsx(row, "pr-10.5 wrap-anywhere", entry.type === "gap" && "bg-well")}>
        <Heading entry={entry} />
      </li>
    );
  return (
    <li className="wrap-anywhere">
      <button
        type="button"
        aria-expanded={open}
        onClick={onToggle}
        className={clsx(row, "-outline-offset-2 hover:bg-page")}
      >
        <Heading entry={entry} />
        <ChevronDown aria-hidden className={clsx("mt-0.5 size-4 shrink-0 text-muted", open && "rotate-180")} />
      </button>
      {open && <Details entry={entry} onMore={onMore} />}
    </li>
  );
}
