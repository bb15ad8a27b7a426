import clsx from "clsx";
import { useEffect, useId, useRef } from "react";
import { sortedUnique } from "@/core/util/collections";
import { useUrlState } from "../data/use-url-state";
import { useT } from "../language/use-t";

// The small controls of a toolbar. Each keeps its value in the URL.

export const CONTROL = "h-8 rounded-lg border text-[13px]";
export const controlLook = (active: boolean) =>
  clsx(CONTROL, "px-2", active ? "border-link bg-accent-soft" : "border-edge bg-card");

export function Choice({ name, label, options }: { name: string; label: string; options: [string, string][] }) {
  const [value, setValue] = useUrlState(name);
  return (
    <select
      aria-label={label}
      value={value}
      onChange={({ target }) => setValue(target.value)}
      className={clsx(controlLook(value !== ""), "max-w-36")}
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
export function ServiceFilter({ suggestions }: { suggestions: string[] }) {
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
        className={clsx(controlLook(service !== ""), "w-32 placeholder:text-ink")}
      />
      <datalist id={list}>
        {suggestions.map((name) => (
          <option key={name} value={name} />
        ))}
      </datalist>
    </>
  );
}

/** The name in the URL is offered even when it is not among `names`. */
export function NameChoice({
  name,
  label,
  all,
  names = [],
}: {
  name: string;
  label: string;
  all: string;
  names?: string[];
}) {
  const offered = sortedUnique([...names, useUrlState(name)[0]]).filter(Boolean);
  return (
    <Choice name={name} label={label} options={[["", all], ...offered.map((each): [string, string] => [each, each])]} />
  );
}
