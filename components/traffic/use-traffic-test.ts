import { useMutation, useQuery } from "@tanstack/react-query";
import { useId, useState } from "react";
import type { Result } from "@/core/api/result";
import { type ServiceId, serviceKey } from "@/core/fleet/service-id";
import type { Worded } from "@/core/language/text";
import type { ProbeOutcome, ProbePreview, TrafficPreview, TrafficRun } from "@/core/traffic/request";
import { unwrap } from "../data/api";

export interface TrafficActions {
  preview(id: ServiceId): Promise<Result<Worded<TrafficPreview>>>;
  run(run: TrafficRun): Promise<Result<Promise<Worded<ProbeOutcome>>[]>>;
  cancel(run: TrafficRun): Promise<Result<unknown>>;
}

/** Previews a test of one service, runs it from the chosen consumers, and collects their results as they come. */
export function useTrafficTest(actions: TrafficActions, id: ServiceId) {
  const instance = useId();
  const [round, setRound] = useState(0);
  const [outcomes, setOutcomes] = useState<Record<string, Worded<ProbeOutcome>>>({});
  const preview = useQuery({
    queryKey: ["traffic", instance, serviceKey(id), round],
    queryFn: () => unwrap(actions.preview(id)),
    // What the user agrees to must not change while they read it.
    staleTime: Infinity,
    gcTime: 0,
  });
  const requestFor = (probes: Worded<ProbePreview>[] = []): TrafficRun => ({
    id,
    testId: preview.data?.testId ?? "",
    consents: probes.map(({ cluster, signature }) => ({ cluster, signature })),
  });
  const run = useMutation({
    async mutationFn(probes: Worded<ProbePreview>[]) {
      const each = await unwrap(actions.run(requestFor(probes)));
      const shown = each.map(async (pending) => {
        const outcome = await pending;
        setOutcomes((known) => ({ ...known, [outcome.cluster]: outcome }));
      });
      await unwrap(Promise.all(shown).then((value) => ({ value })));
    },
  });
  const cancel = useMutation({ mutationFn: () => unwrap(actions.cancel(requestFor(run.variables))) });
  return {
    probes: preview.data?.probes,
    error: run.error ?? cancel.error ?? preview.error,
    /** The consumers in which the test was started, once it has been. */
    started: run.variables?.map(({ cluster }) => cluster),
    running: run.isPending,
    cancelling: run.isPending && (cancel.isPending || cancel.isSuccess),
    outcomes,
    start: run.mutate,
    cancel: () => cancel.mutate(),
    again() {
      setOutcomes({});
      setRound(round + 1);
      run.reset();
      cancel.reset();
    },
  };
}
