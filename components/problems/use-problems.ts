import { keepPreviousData } from "@tanstack/react-query";
import type { ProblemPage } from "@/core/api/types";
import type { Worded } from "@/core/language/text";
import type { Choice } from "@/core/problems/problems";
import { getJson } from "../data/api";
import { POLL_MS } from "../data/queries";
import { useRead } from "../data/use-freshness";

export type Problems = Worded<ProblemPage>;

export const fetchProblems = (choice: Choice) =>
  getJson<Problems>(
    `/problems?${new URLSearchParams(Object.entries(choice).map(([key, value]) => [key, `${value}`]))}`,
  );

// They are polled as well, because no event announces an outage that has touched no service yet.

export const useProblems = (choice: Choice, initialData?: Problems) =>
  useRead({
    queryKey: ["services", "problems", choice],
    queryFn: () => fetchProblems(choice),
    initialData,
    placeholderData: keepPreviousData,
    refetchInterval: POLL_MS,
  });

/** The counts and Karmada's health. Every page has them, so they are not fetched again for each service that changes. */
export const useProblemTotals = () =>
  useRead({
    queryKey: ["problem-totals"],
    queryFn: () => fetchProblems({ limit: 0 }),
    refetchInterval: ({ state }) => (state.data?.loading ? 300 : POLL_MS),
  });
