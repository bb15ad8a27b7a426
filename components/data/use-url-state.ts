import { useSearchParams } from "next/navigation";

/** A piece of view state that lives in the URL. Setting it asks nothing of the server. */
export function useUrlState(key: string): [string, (value: string) => void] {
  const value = useSearchParams().get(key) ?? "";
  return [value, (next) => setUrlState({ [key]: next })];
}

/** Call it only in response to the user, never when data arrives, because it cancels any navigation that is under way. */
export function setUrlState(values: Record<string, string>): void {
  const url = new URL(location.href);
  for (const [key, value] of Object.entries(values)) {
    if (value) url.searchParams.set(key, value);
    else url.searchParams.delete(key);
  }
  history.replaceState(null, "", url);
}
