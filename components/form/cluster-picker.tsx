import clsx from "clsx";
import { union } from "es-toolkit";
import { type ReactNode, useState } from "react";
import type { FormOptions } from "@/core/api/types";
import type { Clusters } from "@/core/form/service-form";
import { listed } from "@/core/language/words";
import { useT } from "../language/use-t";
import { Button } from "../ui/button";
import { CHECKBOX, CHOICE, FIELD } from "../ui/field";
import { matching } from "../ui/matching";
import { Tick } from "../ui/tick";

/** Past this many, the clusters scroll and can be searched. */
const FEW = 6;

interface Props {
  legend: string;
  hint: string;
  clusters: FormOptions["clusters"];
  value: Clusters;
  onChange(value: Clusters): void;
  children: ReactNode;
}

export function ClusterPicker({ legend, hint, clusters, value, onChange, children }: Props) {
  const t = useT();
  const [search, setSearch] = useState("");
  const all = value === "all";
  // Pasted YAML may name a cluster that is not registered. It is listed too, so that the user can untick it.
  const unregistered = all ? [] : value.filter((name) => !clusters.some((cluster) => cluster.name === name));
  const choices = [
    ...clusters.map(({ name, mode, ready, pods }) => ({
      name,
      note: [mode, !ready && t("not ready"), pods && t("{count, plural, one {# Pod} other {# Pods}}", { count: pods })]
        .filter(Boolean)
        .join(" · "),
    })),
    ...unregistered.map((name) => ({ name, note: t("not registered") })),
  ];
  const many = choices.length > FEW;
  const found = many ? matching(choices, search) : choices;
  return (
    <fieldset className="flex min-w-0 flex-col gap-2">
      <legend className="font-semibold">{legend}</legend>
      <p className="text-[13px] text-muted">{hint}</p>
      {many && (
        <div className="flex gap-2">
          <input
            type="search"
            aria-label={t("Search the clusters")}
            placeholder={t("Search {count} clusters", { count: choices.length })}
            value={search}
            onChange={({ target }) => setSearch(target.value)}
            // Enter would submit the form around it.
            onKeyDown={(event) => event.key === "Enter" && event.preventDefault()}
            className={clsx(FIELD, "min-w-0 grow")}
          />
          {!all && search && found.length > 1 && (
            <Button
              onClick={() =>
                onChange(
                  union(
                    value,
                    found.map(({ name }) => name),
                  ),
                )
              }
            >
              {t("Tick these {count}", { count: found.length })}
            </Button>
          )}
        </div>
      )}
      <div
        className={clsx(
          "grid grid-cols-[repeat(auto-fill,minmax(9rem,1fr))] gap-2",
          many && "-m-1 max-h-52 overflow-y-auto p-1",
        )}
      >
        {found.map(({ name, note }) => (
          <label key={name} className={CHOICE} title={name}>
            <input
              type="checkbox"
              className={CHECKBOX}
              disabled={all}
              checked={all || value.includes(name)}
              onChange={({ target }) =>
                !all && onChange(target.checked ? [...value, name] : value.filter((each) => each !== name))
              }
            />
            <span className="min-w-0">
              <span className="block truncate font-medium">{name}</span>{" "}
              <span className="text-xs text-muted">{note}</span>
            </span>
          </label>
        ))}
      </div>
      <div className="text-[13px]">
        {many && found.length === 0 && <p className="text-muted">{t("Nothing matches.")}</p>}
        {many && !all && value.length > 0 && (
          <p className="mb-1 wrap-anywhere">{t("Ticked: {clusters}.", { clusters: listed(value.toSorted(), 20) })}</p>
        )}
        <Tick checked={all} onChange={(checked) => onChange(checked ? "all" : [])}>
          {t("All clusters, also future ones")}
        </Tick>
        {children}
      </div>
    </fieldset>
  );
}
