import clsx from "clsx";
import type { ReactNode } from "react";
import type { FormOptions } from "@/core/api/types";
import { GOALS, type ServiceForm } from "@/core/form/service-form";
import { idOfForm } from "@/core/mechanisms/complete-form";
import { formLookFor } from "@/core/mechanisms/looks";
import { sortedUnique } from "@/core/util/collections";
import { useLive } from "../data/live-provider";
import { useT } from "../language/use-t";
import { CHECKBOX, CHOICE, FIELD } from "../ui/field";

interface Props {
  form: ServiceForm;
  services: FormOptions["services"];
  update(change: Partial<ServiceForm>): void;
  children: ReactNode;
}

export function ServicePicker({ form, services, update, children }: Props) {
  const t = useT();
  const { fields, servicesNote } = formLookFor(form.goal, useLive().status);
  const here = services.filter(({ namespace }) => namespace === form.namespace);
  const chosen = here.find(({ name }) => name === form.name);
  return (
    <>
      <fieldset hidden={!fields.includes("goal")} className="flex min-w-0 flex-col gap-2">
        <legend className="mb-2 font-semibold">{t("What do you want?")}</legend>
        {GOALS.map((goal) => (
          <label key={goal} className={CHOICE}>
            <input
              type="radio"
              name="goal"
              className={CHECKBOX}
              checked={form.goal === goal}
              onChange={() => update({ goal })}
            />
            <span>
              <span className="block font-medium">{t.of(formLookFor(goal).title)}</span>{" "}
              <span className="text-xs text-muted">{t.of(formLookFor(goal).description)}</span>
            </span>
          </label>
        ))}
      </fieldset>
      <div>
        <div className="grid grid-cols-2 gap-x-2 gap-y-1.5">
          <label htmlFor="namespace" className="font-semibold">
            {t("Namespace")}
          </label>
          <label htmlFor="service" className="font-semibold">
            {t("Service", { meaning: "Kubernetes object" })}
          </label>
          <select
            id="namespace"
            value={form.namespace}
            onChange={({ target }) => update({ namespace: target.value, name: "", providers: [] })}
            className={clsx(FIELD, "min-w-0")}
          >
            <option value="">{t("Choose one")}</option>
            {sortedUnique([form.namespace, ...services.map(({ namespace }) => namespace)])
              .filter(Boolean)
              .map((namespace) => (
                <option key={namespace}>{namespace}</option>
              ))}
          </select>
          <select
            id="service"
            value={form.name}
            disabled={!form.namespace}
            onChange={({ target }) =>
              update({
                name: target.value,
                providers: [],
                headless: here.some(({ name, headless }) => name === target.value && headless),
              })
            }
            className={clsx(FIELD, "min-w-0 disabled:opacity-60")}
          >
            <option value="">{t("Choose one")}</option>
            {form.name && !chosen && <option>{form.name}</option>}
            {here.map(({ name, sharedAs }) => (
              <option key={name} value={name}>
                {sharedAs.includes(idOfForm(form).kind) ? t("{name} (shared already)", { name }) : name}
              </option>
            ))}
          </select>
        </div>
        <p className="mt-1.5 text-[13px] text-muted">
          {chosen?.ports.length
            ? t("Every port is shared: {ports}", { ports: chosen.ports.join(", ") })
            : servicesNote
              ? t.of(servicesNote)
              : services.length > 0
                ? t("The multi-cluster service gets the same name as the Service, as Karmada requires.")
                : t("The control plane has no Service to share.")}
        </p>
        {children}
      </div>
    </>
  );
}
