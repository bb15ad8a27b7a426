import type { FormOptions, ServiceForm } from "@/core/form/service-form";
import { CHECKBOX } from "../ui/field";

interface Props {
  legend: string;
  hint: string;
  clusters: FormOptions["clusters"];
  /** Clusters that run the Service's Pods. */
  running?: string[];
  value: ServiceForm["providers"];
  onChange(value: ServiceForm["providers"]): void;
}

export function ClusterPicker({ legend, hint, clusters, running = [], value, onChange }: Props) {
  const all = value === "all";
  return (
    <fieldset>
      <legend className="font-semibold">{legend}</legend>
      <p className="text-[13px] text-muted">{hint}</p>
      <div className="mt-2 grid grid-cols-[repeat(auto-fill,minmax(13rem,1fr))] gap-2">
        {clusters.map(({ name, ready, mode }) => (
          <label
            key={name}
            className="flex cursor-pointer items-center gap-2.5 rounded-lg border border-line px-3 py-2 has-checked:border-link has-checked:bg-accent-soft has-disabled:cursor-default"
          >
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
              <span className="text-xs text-muted">
                {[mode, !ready && "not ready", running.includes(name) && "runs the Pods"].filter(Boolean).join(" · ")}
              </span>
            </span>
          </label>
        ))}
      </div>
      <label className="mt-2.5 flex w-fit items-center gap-2 text-[13px]">
        <input
          type="checkbox"
          className={CHECKBOX}
          checked={all}
          onChange={({ target }) => onChange(target.checked ? "all" : [])}
        />
        All clusters, also future ones
      </label>
    </fieldset>
  );
}
