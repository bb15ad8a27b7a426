import { uniqBy } from "es-toolkit";
import type { ReactNode } from "react";
import type { FormOptions } from "@/core/api/types";
import { servicePath } from "@/core/fleet/service-id";
import { GOALS, type ServiceForm } from "@/core/form/service-form";
import { idOfForm } from "@/core/mechanisms/complete-form";
import { formLookFor } from "@/core/mechanisms/looks";
import { sortedUnique } from "@/core/util/collections";
import { useLive } from "../data/live-provider";
import { useT } from "../language/use-t";
import { LinkButton } from "../ui/button";
import { Combobox } from "../ui/combobox";
import { CHECKBOX, CHOICE } from "../ui/field";
import { NewService } from "./new-service";

interface Props {
  form: ServiceForm;
  options: FormOptions;
  update(change: Partial<ServiceForm>): void;
  children: ReactNode;
}

export function ServicePicker({ form, options: { services, workloads }, update, children }: Props) {
  const t = useT();
  const { fields, servicesNote } = formLookFor(form.goal, useLive().status);
  const here = services.filter(({ namespace }) => namespace === form.namespace);
  const chosen = here.find(({ name }) => name === form.name);
  const unserved = workloads.filter(({ namespace }) => namespace === form.namespace);
  const workload = unserved.find(({ name }) => name === form.name);
  const id = idOfForm(form);
  const choose = (name: string) =>
    update({
      name,
      providers: [],
      headless: here.some((each) => each.name === name && each.headless),
      createService: unserved.some((each) => each.name === name),
      port: undefined,
    });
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
        <div className="grid grid-cols-2 gap-2">
          <Combobox
            label={t("Namespace")}
            options={sortedUnique([...services, ...workloads].map(({ namespace }) => namespace)).map((name) => ({
              name,
            }))}
            value={form.namespace}
            onChange={(namespace) => update({ namespace, name: "", providers: [] })}
          />
          <Combobox
            label={t("Service", { meaning: "Kubernetes object" })}
            options={[
              ...here.map(({ name, sharedAs }) => ({
                name,
                note: sharedAs.includes(id.kind) ? t("shared already") : undefined,
              })),
              ...uniqBy(unserved, ({ name }) => name).map(({ name, kind }) => ({
                name,
                note: t("{kind} without a Service", { kind }),
              })),
            ]}
            value={form.name}
            disabled={!form.namespace}
            onChange={choose}
          />
        </div>
        <p className="mt-1.5 text-[13px] text-muted">
          {chosen?.ports.length
            ? t("Every port is shared: {ports}", { ports: chosen.ports.join(", ") })
            : servicesNote
              ? t.of(servicesNote)
              : services.length + workloads.length > 0
                ? t("The multi-cluster service gets the same name as the Service, as Karmada requires.")
                : t("The control plane has no Service to share.")}
        </p>
        {workload && <NewService form={form} workload={workload} update={update} />}
        {children}
        {chosen?.sharedAs.includes(id.kind) && (
          <LinkButton href={servicePath(id, "/edit")} primary className="mt-2">
            {t("Edit the existing service")}
          </LinkButton>
        )}
      </div>
    </>
  );
}
