import clsx from "clsx";
import { useEffect, useId, useRef } from "react";
import type { Topology } from "@/core/api/types";
import { HEALTHS } from "@/core/findings/standing";
import { msg, type Worded } from "@/core/language/text";
import { HEALTH_WORDS } from "@/core/report/health";
import { sortedUnique } from "@/core/util/collections";
import { setUrlState, useUrlState } from "../data/use-url-state";
import { useT } from "../language/use-t";
import { useFolding } from "./use-folding";

export const VIEWS = { graph: msg("Graph"), grid: msg("Grid"), table: msg("Table") };
export type ViewName = keyof typeof VIEWS;

const CONTROL = "h-8 rounded-lg border text-[13px]";
const look = (active: boolean) => clsx(CONTROL, "px-2", active ? "border-link bg-accent-soft" : "border-edge bg-card");

function Choice({ name, label, options }: { name: string; label: string; options: [string, string][] }) {
  const [value, setValue] = useUrlState(name);
  return (
    <select
      aria-label={label}
      value={value}
      onChange={({ target }) => setValue(target.value)}
      className={clsx(look(value !== ""), "max-w-36")}
    >
      {options.map(([option, words]) => (
        <option key={option} value={option}>
          {words}
        </option>
      ))}
    </select>
  );
}

/** A fleet may have too many services for a menu, so the name is typed, and those that match are suggested. */
function ServiceFilter({ suggestions }: { suggestions: string[] }) {
  const t = useT();
  const list = useId();
  const [service, setService] = useUrlState("service");
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => {
    // While it has the focus, the field is ahead of the URL.
    if (input.current && input.current !== document.activeElement) input.current.value = service;
  }, [service]);
  return (
    <>
      <input
        ref={input}
        type="search"
        list={list}
        aria-label={t("Service")}
        placeholder={t("All services")}
        defaultValue={service}
        onChange={({ target }) => setService(target.value)}
        className={clsx(look(service !== ""), "w-32 placeholder:text-ink")}
      />
      <datalist id={list}>
        {suggestions.map((name) => (
          <option key={name} value={name} />
        ))}
      </datalist>
    </>
  );
}

function FoldButton({ topology }: { topology: Worded<Topology> }) {
  const t = useT();
  const { regions, nodes } = topology;
  const { setFolded } = useFolding(topology);
  const anyFolded = regions.some(({ folded }) => folded);
  if (!anyFolded && (regions.length < 2 || regions.length === nodes.length)) return null;
  const names = regions.map(({ name }) => name);
  return (
    <button type="button" onClick={() => setFolded(names, !anyFolded)} className={clsx(look(false), "hover:bg-well")}>
      {anyFolded ? t("Unfold all") : t("Fold all")}
    </button>
  );
}

export function Toolbar({ topology, view }: { topology?: Worded<Topology>; view: ViewName }) {
  const t = useT();
  const [namespace] = useUrlState("namespace");
  const namespaces = sortedUnique([...(topology?.namespaces ?? []), namespace]).filter(Boolean);
  return (
    <>
      <fieldset aria-label={t("View")} className={clsx(CONTROL, "flex border-line bg-well p-0.5")}>
        {Object.entries(VIEWS).map(([name, words]) => (
          <button
            key={name}
            type="button"
            aria-pressed={name === view}
            onClick={() => setUrlState({ view: name })}
            className="rounded-md px-2.5 text-muted hover:text-ink aria-pressed:bg-card aria-pressed:font-medium aria-pressed:text-ink aria-pressed:shadow-xs"
          >
            {t.of(words)}
          </button>
        ))}
      </fieldset>
      <Choice
        name="namespace"
        label={t("Namespace")}
        options={[["", t("All namespaces")], ...namespaces.map((name): [string, string] => [name, name])]}
      />
      <ServiceFilter suggestions={topology?.suggestions ?? []} />
      <Choice
        name="health"
        label={t("Health")}
        options={[["", t("Any health")], ...HEALTHS.map((name): [string, string] => [name, t.of(HEALTH_WORDS[name])])]}
      />
      {topology && <FoldButton topology={topology} />}
    </>
  );
}
