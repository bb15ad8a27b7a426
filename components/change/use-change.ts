import { keepPreviousData, useMutation, useQuery } from "@tanstack/react-query";
import { useRef, useState } from "react";
import type { Result } from "@/core/api/result";
import type { ChangeRequest, Committed, Review } from "@/core/change/types";
import { mayCommit } from "@/core/form/proposal";
import type { Worded } from "@/core/language/text";
import { unwrap } from "../data/api";

export interface ChangeActions {
  review(request: ChangeRequest): Promise<Result<Worded<Review>>>;
  commit(input: { request: ChangeRequest; signature: string; ticked: string[] }): Promise<Result<Worded<Committed>>>;
}

/** Dry-runs a request, keeps which of its warnings the user has accepted, and commits it. It idles without a request. */
export function useChange(
  actions: ChangeActions,
  request: ChangeRequest | undefined,
  onDone: (renamedTo?: string) => void,
  /** What the request is applied to. The dry run is repeated when that changes. */
  subject?: unknown,
) {
  // The second click of a double click comes before the button is disabled.
  const committing = useRef(false);
  const [ticked, setTicked] = useState<string[]>([]);
  const query = useQuery({
    queryKey: ["review", request, subject],
    queryFn: () => unwrap(actions.review(request as ChangeRequest)),
    enabled: request !== undefined,
    placeholderData: keepPreviousData,
  });
  const review = request && query.data;
  const mutation = useMutation({
    mutationFn: () =>
      unwrap(actions.commit({ request: request as ChangeRequest, signature: review?.signature ?? "", ticked })),
    onSuccess: (committed) => (committed.status === "done" ? onDone(committed.renamedTo) : query.refetch()),
    onSettled: (committed) => {
      committing.current = committed?.status === "done";
    },
  });
  const busy = mutation.isPending || mutation.data?.status === "done";
  return {
    review,
    ticked,
    busy,
    checking: query.isFetching,
    error: mutation.error ?? query.error,
    committed: mutation.data,
    ready:
      review !== undefined &&
      !query.isPlaceholderData &&
      !busy &&
      review.operations.length > 0 &&
      mayCommit(review.checks, ticked),
    tick: (key: string, on: boolean) => setTicked(on ? [...ticked, key] : ticked.filter((each) => each !== key)),
    recheck: () => query.refetch(),
    commit() {
      if (!committing.current) mutation.mutate();
      committing.current = true;
    },
  };
}

export type ChangeState = ReturnType<typeof useChange>;
