import { useMutation } from "@tanstack/react-query";
import type { ProblemView } from "@/core/api/types";
import { MAX_BATCH } from "@/core/change/batch-limit";
import type { Worded } from "@/core/language/text";
import { useOpenBatch } from "../batch/batch-provider";
import type { Chosen } from "../batch/choices";
import { failureIn } from "../data/api";
import { useLive } from "../data/live-provider";
import { DrainButton } from "../drain/drain-button";
import { useT } from "../language/use-t";
import { TrafficButton } from "../traffic/traffic-button";
import { useOpenTrafficTest } from "../traffic/traffic-provider";
import { Button } from "../ui/button";
import { FailureNotice } from "../ui/notice";
import { fetchProblems } from "./use-problems";

/** Starts a change of all the services that a problem touches, or a traffic test of one of them. */
export function ProblemActions({ problem }: { problem: Worded<ProblemView> }) {
  const t = useT();
  const open = useOpenBatch();
  const testTraffic = useOpenTrafficTest();
  const { status } = useLive();
  const { key, code, cluster, serviceCount, syncCanCure, drainCanCure, repair } = problem;
  // The page holds only the first few of the services.
  const start = useMutation({
    async mutationFn(chosen: Chosen | "test") {
      const { services } = (await fetchProblems({ key, services: MAX_BATCH })).problems[0] ?? problem;
      if (chosen === "test") return testTraffic(services);
      open({ ...chosen, ids: services.map(({ kind, namespace, name }) => ({ kind, namespace, name })) });
    },
  });
  if (status.readOnly || status.problem || serviceCount === 0) return null;
  const count = Math.min(serviceCount, MAX_BATCH);
  const button = (label: string, chosen: Chosen, primary = false) => (
    <Button
      primary={primary}
      className="h-auto min-h-9 max-w-full whitespace-normal!"
      onClick={() => start.mutate(chosen)}
    >
      {label}
    </Button>
  );
  return (
    <>
      <div className="flex flex-wrap gap-2">
        {drainCanCure && cluster && <DrainButton change={{ type: "drain", cluster }} primary className="max-w-full" />}
        {repair && button(`${repair}…`, { choice: "repair", code, cluster }, !drainCanCure)}
        {syncCanCure &&
          button(
            t("Sync {count, plural, one {# service} other {# services}}…", { count }),
            { choice: "sync" },
            !repair && !drainCanCure,
          )}
        {problem.consumers.length > 0 && (
          <TrafficButton primary={code === "traffic-test-failed"} onClick={() => start.mutate("test")} />
        )}
        {serviceCount > 1 && button(t("Change {count} services…", { count }), { cluster })}
      </div>
      {start.error && <FailureNotice failure={failureIn(start.error)} />}
    </>
  );
}
