import clsx from "clsx";
import type { FormOptions } from "@/core/api/types";
import type { ServiceForm } from "@/core/form/service-form";
import { useT } from "../language/use-t";
import { FIELD } from "../ui/field";
import { Tick } from "../ui/tick";

interface Props {
  form: ServiceForm;
  workload: FormOptions["workloads"][number];
  update(change: Partial<ServiceForm>): void;
}

/** The offer to make the Service that a workload lacks. */
export function NewService({ form, workload: { kind, ports }, update }: Props) {
  const t = useT();
  return (
    <div className="mt-2 flex flex-col gap-1.5 rounded-lg border border-line px-3 py-2">
      <Tick checked={form.createService === true} onChange={(createService) => update({ createService })}>
        {t("Create the Service too, from the labels and ports of the {kind}", { kind })}
      </Tick>
      {ports.length > 0 ? (
        <p className="text-[13px] text-muted">{t("Every port is shared: {ports}", { ports: ports.join(", ") })}</p>
      ) : (
        form.createService && (
          <label className="flex items-center gap-2">
            {t("Port")}
            <input
              type="number"
              min={1}
              max={65_535}
              value={form.port ?? ""}
              onChange={({ target }) => update({ port: target.value ? Number(target.value) : undefined })}
              className={clsx(FIELD, "w-28")}
            />
          </label>
        )
      )}
    </div>
  );
}
