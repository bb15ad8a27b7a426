import { sortBy, uniqBy } from "es-toolkit";
import { serviceKey } from "@/core/fleet/service-id";
import { useT } from "../language/use-t";
import { EngineWarning, ResultRow, ResultRows } from "../sync/results-view";
import { ServiceTitle } from "./service-title";
import { SkippedList } from "./skipped-list";
import type { BatchState } from "./use-batch";

const RANKS: Record<string, number> = { failed: -2, pending: -1 };

/** The rows keep their places while results arrive. At the end, failures come first. */
export function ResultList({ batch: { sent = [], planned, skipped, results, running } }: { batch: BatchState }) {
  const t = useT();
  const ids = uniqBy(
    [...sent, ...Object.values(results)].map(({ id }) => id),
    serviceKey,
  );
  const rows = ids.map((id) => ({ id, result: results[serviceKey(id)] }));
  const rank = ({ result }: (typeof rows)[number]) => (running ? 0 : (RANKS[result?.outcome ?? ""] ?? 0));
  const unaccepted = planned
    .filter((item) => !sent.includes(item))
    .map(({ id }) => ({ id, skipped: t("Its warnings were not accepted."), needless: false }));
  return (
    <>
      <EngineWarning warning={Object.values(results).find(({ warning }) => warning)?.warning} />
      <ResultRows>
        {sortBy(rows, [rank]).map(({ id, result }) => (
          <ResultRow key={serviceKey(id)} outcome={result?.outcome} detail={result?.detail}>
            <ServiceTitle id={id} />
          </ResultRow>
        ))}
      </ResultRows>
      <SkippedList skipped={[...unaccepted, ...skipped]} />
    </>
  );
}
