import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import type { FormOptions } from "@/core/api/types";
import { servicePath } from "@/core/fleet/service-id";
import type { Field, ServiceForm } from "@/core/form/service-form";
import { idOfForm, lackOf } from "@/core/mechanisms/complete-form";
import { formLookFor } from "@/core/mechanisms/looks";
import { ChangeFailure, Checks } from "../change/checks";
import { type ChangeActions, useChange } from "../change/use-change";
import { useLive } from "../data/live-provider";
import { useT } from "../language/use-t";
import { Button, LinkButton } from "../ui/button";
import { Card } from "../ui/card";
import { Spinner } from "../ui/empty-state";
import { CHECKBOX } from "../ui/field";
import { ClusterPicker } from "./cluster-picker";
import { Outcome } from "./outcome";
import { ServicePicker } from "./service-picker";

interface Props {
  form: ServiceForm;
  update(change: Partial<ServiceForm>): void;
  /** Set when a service is edited. */
  baseline?: ServiceForm;
  options: FormOptions;
  actions: ChangeActions;
  /** Shown with a conflict. */
  resolveConflict?: ReactNode;
}

const NAMING: (Field | undefined)[] = ["goal", "namespace", "name"];

const Option = ({
  checked,
  onChange,
  children,
}: {
  checked: boolean;
  onChange(checked: boolean): void;
  children: string;
}) => (
  <label className="flex min-h-6 w-fit items-center gap-2">
    <input type="checkbox" className={CHECKBOX} checked={checked} onChange={({ target }) => onChange(target.checked)} />
    {children}
  </label>
);

export function ServiceEditor({
  form,
  update,
  baseline,
  options: { services, clusters },
  actions,
  resolveConflict,
}: Props) {
  const t = useT();
  const { fields, syncLabel } = formLookFor(form.goal, useLive().status);
  const router = useRouter();
  const path = servicePath(idOfForm(form));
  const lacking = lackOf(form);
  const lack = lacking && t.of(lacking);
  const change = useChange(
    actions,
    lack ? undefined : baseline ? { type: "edit", form, baseline } : { type: "create", form },
    () => router.push(path),
  );
  const checks = change.review?.checks ?? [];
  // The fields that show their own checks. Those of any other field appear at the end of the form.
  const visible: Field[] = [
    ...(baseline ? [] : (NAMING as Field[])),
    ...fields.filter((field) => field === "providers" || field === "consumers"),
    "sync",
  ];
  const at = (...fields: (Field | undefined)[]) => (
    <Checks
      change={change}
      checks={checks.filter(({ field }) => fields.includes(field && visible.includes(field) ? field : undefined))}
    />
  );
  const resuming = change.committed?.status === "partial" && change.committed.done.length > 0;
  return (
    <div className="grid grid-cols-1 items-start gap-3.5 xl:grid-cols-[36rem_minmax(0,1fr)]">
      <Card>
        <form
          className="flex flex-col gap-5 p-5"
          onSubmit={(event) => {
            event.preventDefault();
            if (change.ready) change.commit();
          }}
        >
          {!baseline && (
            <ServicePicker form={form} services={services} update={update}>
              {at(...NAMING)}
            </ServicePicker>
          )}
          {visible.includes("providers") && (
            <ClusterPicker
              legend={t("Providers")}
              hint={t("The clusters whose Pods answer.")}
              clusters={clusters}
              value={form.providers}
              onChange={(providers) => update({ providers })}
            >
              {at("providers")}
            </ClusterPicker>
          )}
          {visible.includes("consumers") && (
            <ClusterPicker
              legend={t("Consumers")}
              hint={t("The clusters whose clients call the Service.")}
              clusters={clusters.map((each) => ({ ...each, pods: null }))}
              value={form.consumers}
              onChange={(consumers) => update({ consumers })}
            >
              {at("consumers")}
            </ClusterPicker>
          )}
          <div>
            {fields.includes("headless") && !baseline && (
              <Option checked={form.headless === true} onChange={(headless) => update({ headless })}>
                {t("Headless, with a DNS name for each Pod")}
              </Option>
            )}
            <Option checked={form.sync} onChange={(sync) => update({ sync })}>
              {t.of(syncLabel)}
            </Option>
            {at("sync")}
          </div>
          {at(undefined)}
          {checks.some(({ key }) => key === "conflict") && resolveConflict}
          <ChangeFailure change={change} />
          <div className="flex flex-wrap items-center gap-2">
            <Button type="submit" primary disabled={!change.ready}>
              {change.busy && <Spinner />}
              {resuming ? t("Resume") : baseline ? t("Save") : t("Create")}
            </Button>
            <LinkButton href={baseline ? path : "/"}>{t("Cancel")}</LinkButton>
            {(change.error || checks.some(({ severity }) => severity === "error")) && (
              <Button onClick={change.recheck}>{t("Check again")}</Button>
            )}
            <span role="status" className="ml-1 text-[13px] text-muted">
              {lack ?? (change.checking ? t("Checking…") : change.ready ? t("The dry run passed.") : "")}
            </span>
          </div>
        </form>
      </Card>
      <Outcome change={change} name={form.name} lack={lack} />
    </div>
  );
}
