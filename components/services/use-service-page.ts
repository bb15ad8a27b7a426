import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useSearchParams } from "next/navigation";
import { useState } from "react";
import type { ServicePage } from "@/core/api/types";
import type { Worded } from "@/core/language/text";
import { getJson } from "../data/api";
import { filtersFrom } from "./paging";

export type Listing = Worded<ServicePage> & { loading: boolean };

type Filters = ReturnType<typeof filtersFrom>;

const queryOf = (filters: Filters) =>
  String(new URLSearchParams(Object.entries(filters).flatMap(([key, value]) => (value ? [[key, String(value)]] : []))));

export const fetchListing = (filters: Filters) => getJson<Listing>(`/services?${queryOf(filters)}`);

/** The page of the list that the URL asks for. `initial` is what the server rendered for the URL that was opened. */
export function useServicePage(initial: Listing | undefined, size: number) {
  const parameters = useSearchParams();
  const filters = filtersFrom(Object.fromEntries(parameters), size);
  const query = queryOf(filters);
  const [opened] = useState(query);
  const { data, error } = useQuery({
    queryKey: ["services", query],
    queryFn: () => fetchListing(filters),
    initialData: query === opened ? initial : undefined,
    placeholderData: keepPreviousData,
  });
  return { listing: data, offset: filters.offset, error };
}
