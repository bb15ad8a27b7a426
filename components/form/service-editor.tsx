import { useRouter } from "next/navigation";
import type { FormOptions } from "@/core/api/types";
import type { ChangeRequest } from "@/core/change/types";
import { servicePath } from "@/core/fleet/service-id";
import { serviceTopic } from "@/core/fleet/topics";
import { conflictKey, type Edit } from "@/core/form/merge";
import { hasError } from "@/core/form/proposal";
import type { ClusterField, Field, ServiceForm } from "@/core/form/service-form";
import { idOfForm, lackOf } from "@/core/mechanisms/complete-form";
import { formLookFor } from "@/core/mechanisms/looks";
import { ChangeFailure, Checks } from "../change/checks";
import { type ChangeActions, useChange } from "../change/use-change";
import { useLive } from "../data/live-provider";
import { useT } from "../language/use-t";
import { Button, LinkButton } from "../ui/button";
import { Card } from "../ui/card";
import { Spinner } from "../ui/empty-state";
import { Tick } from "../ui/tick";
import { useConfirm } from "../ui/toast";
import { ClusterPicker } from "./cluster-picker";
import { ConflictChoice, type Settle } from "./conflict-choice";
import { Outcome } from "./outcome";
import { ServicePicker } from "./service-picker";

interface Props {
  form: ServiceForm;
  update(change: Partial<ServiceForm>): void;
  /** Set when a service is edited. */
  editing?: { edit: Edit; current: ServiceForm; settle: Settle };
  options: FormOptions;
  actions: ChangeActions;
}

const NAMING: (Field | undefined)[] = ["goal", "namespace", "name"];

export function ServiceEditor({ form, update, editing, options, actions }: Props) {
  const t = useT();
  const { fields, syncLabel } = formLookFor(form.goal, useLive().status);
  const { clusters } = options;
  const router = useRouter();
  const confirm = useConfirm();
  const path = servicePath(idOfForm(form));
  const lacking = lackOf(form);
  const lack = lacking && t.of(lacking);
  const request: ChangeRequest = editing ? { type: "edit", ...editing.edit } : { type: "create", form };
  const afterCommit = () => {
    const service = serviceTopic(form);
    confirm(editing ? t("Saved {service}.", { service }) : t("Created {service}.", { service }));
    router.push(path);
  };
  const change = useChange(actions, lack ? undefined : request, afterCommit, editing?.current);
  const checks = change.review?.checks ?? [];
  // The fields that show their own checks. Those of any other field appear at the end of the form.
  const visible: Field[] = [
    ...(editing ? [] : (NAMING as Field[])),
    ...fields.filter((field) => field === "providers" || field === "consumers"),
    "sync",
  ];
  const at = (...fields: (Field | undefined)[]) => (
    <Checks
      change={change}
      checks={checks.filter(({ field }) => fields.includes(field && visible.includes(field) ? field : undefined))}
    />
  );
  const atList = (field: ClusterField) => (
    <>
      {at(field)}
      {editing && checks.some(({ key }) => key === conflictKey(field)) && (
        <ConflictChoice field={field} settle={editing.settle} />
      )}
    </>
  );
  const resuming = change.committed?.status === "partial" && change.committed.done.length > 0;
  return (
    <div className="grid grid-cols-1 items-start gap-3.5 xl:grid-cols-[31rem_minmax(0,1fr)]">
      <Card>
        <form
          className="flex flex-col gap-5 p-5"
          onSubmit={(event) => {
            event.preventDefault();
            if (change.ready) change.commit();
          }}
        >
          {!editing && (
            <ServicePicker form={form} options={options} update={update}>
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
              {atList("providers")}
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
              {atList("consumers")}
            </ClusterPicker>
          )}
          <div>
            {fields.includes("headless") && !editing && (
              <Tick checked={form.headless === true} onChange={(headless) => update({ headless })}>
                {t("Headless, with a DNS name for each Pod")}
              </Tick>
            )}
            <Tick checked={form.sync} onChange={(sync) => update({ sync })}>
              {t.of(syncLabel)}
            </Tick>
            {at("sync")}
          </div>
          {at(undefined)}
          <ChangeFailure change={change} />
          <div className="flex flex-wrap items-center gap-2">
            <Button type="submit" primary disabled={!change.ready}>
              {change.busy && <Spinner />}
              {resuming ? t("Resume") : editing ? t("Save") : t("Create")}
            </Button>
            <LinkButton href={editing ? path : "/"}>{t("Cancel")}</LinkButton>
            {(change.error || hasError(checks)) && <Button onClick={change.recheck}>{t("Check again")}</Button>}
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
