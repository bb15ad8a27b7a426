import { useMutation, useQuery } from "@tanstack/react-query";
import { chunk } from "es-toolkit";
import { useId, useState } from "react";
import type { Result } from "@/core/api/result";
import type {
  BatchAction,
  BatchPreview,
  BatchResult,
  BatchTargets,
  Consent,
  Planned,
  RepairOffer,
} from "@/core/change/batch";
import { MAX_BATCH } from "@/core/change/batch-limit";
import type { DrainChange } from "@/core/change/types";
import { type ServiceId, serviceKey } from "@/core/fleet/service-id";
import { mayCommit } from "@/core/form/proposal";
import type { Worded } from "@/core/language/text";
import { unwrap } from "../data/api";
import { useT } from "../language/use-t";

export interface BatchActions {
  repairs(ids: ServiceId[]): Promise<Result<Worded<RepairOffer>[]>>;
  targets(change: DrainChange): Promise<Result<Worded<BatchTargets>>>;
  review(input: { action: BatchAction; ids: ServiceId[] }): Promise<Result<Promise<Worded<BatchPreview>>[]>>;
  commit(input: { action: BatchAction; consents: Consent[] }): Promise<Result<Promise<Worded<BatchResult>>[]>>;
}

export type Skipped = Extract<Worded<BatchPreview>, { skipped: string }>;
export type Results = Record<string, Worded<BatchResult>>;

/** A drain may be about more services than one request can hold. */
async function inParts<Item, Answer>(items: Item[], ask: (part: Item[]) => Promise<Result<Answer[]>>) {
  const answers = await Promise.all(chunk(items, MAX_BATCH).map((part) => unwrap(ask(part))));
  return answers.flat();
}

/** Previews an action, keeps each service's accepted warnings, applies it, and previews the failures again. */
export function useBatch(
  actions: BatchActions,
  action: BatchAction,
  all: ServiceId[],
  onEnd: (results: Results) => void,
) {
  const t = useT();
  const instance = useId();
  const [round, setRound] = useState({ number: 0, ids: all });
  const [reviewed, setReviewed] = useState(0);
  const [ticks, setTicks] = useState<Record<string, string[]>>({});
  /** Those of earlier rounds too. */
  const [results, setResults] = useState<Results>({});

  const preview = useQuery({
    queryKey: ["batch", instance, round.number],
    async queryFn(): Promise<Worded<BatchPreview>[]> {
      setReviewed(0);
      const each = await inParts(round.ids, (ids) => actions.review({ action, ids }));
      const counted = each.map(async (item) => {
        const value = await item;
        setReviewed((count) => count + 1);
        return value;
      });
      return unwrap(Promise.all(counted).then((value) => ({ value })));
    },
    // What the user agrees to must not change while they read it.
    staleTime: Infinity,
    gcTime: 0,
  });
  const planned = preview.data?.filter((item): item is Planned => item.skipped === undefined) ?? [];
  const tickedFor = ({ id }: Planned) => ticks[serviceKey(id)] ?? [];
  const ready = planned.filter((item) => mayCommit(item.checks, tickedFor(item)));

  const apply = useMutation({
    async mutationFn(items: Planned[]) {
      const consents = items.map((item) => ({
        id: item.id,
        signature: item.signature,
        scope: item.plan?.scope ?? [],
        ticked: tickedFor(item),
      }));
      const each = await inParts(consents, (part) => actions.commit({ action, consents: part }));
      const unanswered = t("No answer came, so it may or may not have been written.");
      const settled = items.map(async ({ id }, index) => {
        const answer = await Promise.resolve(each[index]).catch(() => undefined);
        const result: Worded<BatchResult> = answer ?? { id, outcome: "failed", detail: unanswered };
        setResults((known) => ({ ...known, [serviceKey(id)]: result }));
        return [serviceKey(id), result] as const;
      });
      return Object.fromEntries(await Promise.all(settled));
    },
    onSuccess: onEnd,
  });

  return {
    ids: round.ids,
    reviewed,
    loaded: preview.data !== undefined,
    planned,
    skipped: preview.data?.filter((item): item is Skipped => item.skipped !== undefined) ?? [],
    ready,
    error: apply.error ?? preview.error,
    /** The services that were sent, once they have been. */
    sent: apply.isError ? undefined : apply.variables,
    running: apply.isPending,
    results,
    tickedFor,
    setTicked: (items: Planned[], keysOf: (item: Planned) => string[]) =>
      setTicks({ ...ticks, ...Object.fromEntries(items.map((item) => [serviceKey(item.id), keysOf(item)])) }),
    apply: () => apply.mutate(ready),
    /** Previews these services afresh. */
    again(ids: ServiceId[]) {
      const keys = ids.map(serviceKey);
      setResults(Object.fromEntries(Object.entries(results).filter(([key]) => !keys.includes(key))));
      setRound({ number: round.number + 1, ids });
      apply.reset();
    },
  };
}

export type BatchState = ReturnType<typeof useBatch>;
