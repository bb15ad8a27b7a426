import type { ReactNode } from "react";
import type { FormOptions } from "@/core/api/types";
import type { Clusters } from "@/core/form/service-form";
import { useT } from "../language/use-t";
import { CHECKBOX, CHOICE } from "../ui/field";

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
  return (
    <fieldset className="min-w-0">
      <legend className="font-semibold">{legend}</legend>
      <p className="text-[13px] text-muted">{hint}</p>
      <div className="mt-2 grid grid-cols-[repeat(auto-fill,minmax(9.5rem,1fr))] gap-2">
        {choices.map(({ name, note }) => (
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
      <label className="mt-2 flex min-h-6 w-fit items-center gap-2 text-[13px]">
        <input
          type="checkbox"
          className={CHECKBOX}
          checked={all}
          onChange={({ target }) => onChange(target.checked ? "all" : [])}
        />
        {t("All clusters, also future ones")}
      </label>
      {children}
    </fieldset>
  );
}
