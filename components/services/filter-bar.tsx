import clsx from "clsx";
import { useEffect, useRef } from "react";
import type { ServicePage } from "@/core/api/types";
import { HEALTHS } from "@/core/findings/standing";
import type { Worded } from "@/core/language/text";
import { HEALTH_WORDS } from "@/core/report/health";
import { sortedUnique } from "@/core/util/collections";
import { setUrlState, useUrlState } from "../data/use-url-state";
import { useT } from "../language/use-t";
import { FIELD } from "../ui/field";
import { Sign } from "../ui/sign";
import { STATE_OF_HEALTH } from "../ui/tone";

/** A new filter starts at the first page. */
function useFilter(key: string): [string, (value: string) => void] {
  return [useUrlState(key)[0], (value) => setUrlState({ [key]: value, page: "" })];
}

function Choice({ name, label, all, options }: { name: string; label: string; all: string; options: string[] }) {
  const [value, setValue] = useFilter(name);
  return (
    <select
      aria-label={label}
      value={value}
      onChange={({ target }) => setValue(target.value)}
      className={clsx(FIELD, "max-sm:min-w-0 max-sm:flex-1 sm:max-w-48")}
    >
      <option value="">{all}</option>
      {sortedUnique([...options, value])
        .filter(Boolean)
        .map((option) => (
          <option key={option}>{option}</option>
        ))}
    </select>
  );
}

function Search() {
  const t = useT();
  const [query, setQuery] = useFilter("q");
  const input = useRef<HTMLInputElement>(null);
  // The URL lags behind the typing, so its value is copied into the field only while the field has no focus.
  useEffect(() => {
    if (input.current && document.activeElement !== input.current) input.current.value = query;
  }, [query]);
  // What was typed before the page's scripts ran has sent no event.
  useEffect(() => {
    const { value = "", defaultValue = "" } = input.current ?? {};
    if (value !== defaultValue) setUrlState({ q: value, page: "" });
  }, []);
  return (
    <input
      ref={input}
      type="search"
      aria-label={t("Search")}
      placeholder={t("Name, URL, IP, Pod, cluster or finding")}
      defaultValue={query}
      onChange={({ target }) => setQuery(target.value)}
      className={clsx(FIELD, "w-full sm:w-80")}
    />
  );
}

export function FilterBar({ listing: { namespaces, clusters, healths } }: { listing: Worded<ServicePage> }) {
  const t = useT();
  const [chosen, choose] = useFilter("health");
  return (
    <div className="flex flex-wrap items-center gap-2">
      <Search />
      <Choice name="namespace" label={t("Namespace")} all={t("All namespaces")} options={namespaces} />
      <Choice name="cluster" label={t("Cluster")} all={t("All clusters")} options={clusters} />
      <fieldset
        aria-label={t("Health")}
        className="ml-auto flex flex-wrap gap-2 max-sm:grid max-sm:w-full max-sm:grid-cols-2"
      >
        {HEALTHS.map((health) => (
          <button
            key={health}
            type="button"
            aria-pressed={chosen === health}
            onClick={() => choose(chosen === health ? "" : health)}
            className="flex h-9 items-center gap-1.5 rounded-lg border border-line bg-card px-3 hover:bg-well aria-pressed:border-link aria-pressed:bg-accent-soft"
          >
            <Sign state={STATE_OF_HEALTH[health]} silent />
            <span className="font-semibold tabular-nums">{healths[health]}</span> {t.of(HEALTH_WORDS[health])}
          </button>
        ))}
      </fieldset>
    </div>
  );
}
