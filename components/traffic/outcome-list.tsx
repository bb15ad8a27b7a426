import { sortBy } from "es-toolkit";
import type { Worded } from "@/core/language/text";
import type { ProbeOutcome } from "@/core/traffic/request";
import { useT } from "../language/use-t";
import { Notice } from "../ui/notice";
import { Prose } from "../ui/prose";
import { Notes } from "./notes";
import { TriedList } from "./tried-list";

interface Props {
  clusters: string[];
  outcomes: Record<string, Worded<ProbeOutcome>>;
  running: boolean;
}

const RANKS: Record<string, number> = { failed: -2, unknown: -1 };

/** The consumers keep their places while results arrive. At the end, failures come first. */
export function OutcomeList({ clusters, outcomes, running }: Props) {
  const t = useT();
  const rank = (cluster: string) => (running ? 0 : (RANKS[outcomes[cluster]?.state ?? ""] ?? 0));
  return sortBy(
    clusters.map((cluster) => ({ cluster })),
    [({ cluster }) => rank(cluster)],
  ).map(({ cluster }) => {
    const outcome = outcomes[cluster];
    const pending = running
      ? t("Waiting for its Pod to report…")
      : t("No answer came. A result may still be recorded.");
    return (
      <section key={cluster} aria-label={cluster} className="flex flex-col gap-2 not-first:mt-2">
        <h3 className="font-semibold">{t("From {cluster}", { cluster })}</h3>
        <Notice state={outcome?.state ?? "waiting"} title={outcome?.summary ?? pending}>
          <Prose text={outcome?.fix ?? ""} />
        </Notice>
        {outcome?.warnings.map((warning) => (
          <Notice key={warning} state="warning" title={warning} />
        ))}
        {outcome && <TriedList checks={outcome.checks} />}
        <Notes notes={outcome?.notes ?? []} />
      </section>
    );
  });
}
