"use client";

import { useState } from "react";
import type { FormOptions } from "@/core/api/types";
import { servicePath } from "@/core/fleet/service-id";
import type { ServiceKind } from "@/core/fleet/service-kinds";
import { amendEdit, mergeEdit } from "@/core/form/merge";
import { type ServiceForm, serviceForm } from "@/core/form/service-form";
import type { ServiceName } from "@/core/objects/meta";
import type { ChangeActions } from "../change/use-change";
import { failureIn } from "../data/api";
import { useLive } from "../data/live-provider";
import { useFormOptions, useService } from "../data/queries";
import { setUrlState, useUrlState } from "../data/use-url-state";
import { useT } from "../language/use-t";
import { LinkButton } from "../ui/button";
import { EmptyState, Loading } from "../ui/empty-state";
import { PageHeader } from "../ui/page-header";
import type { Settle } from "./conflict-choice";
import { ServiceEditor } from "./service-editor";
import { useDraft } from "./use-draft";

function parseForm(json: string): ServiceForm | undefined {
  try {
    return serviceForm.parse(JSON.parse(json));
  } catch {
    return undefined;
  }
}

function Editor({ current, options, actions }: { current: ServiceForm; options: FormOptions; actions: ChangeActions }) {
  const [saved] = useUrlState("from");
  const [baseline, setBaseline] = useState(parseForm(saved) ?? current);
  const { changes, update } = useDraft();
  const edit = { baseline, form: { ...baseline, ...changes, namespace: baseline.namespace, name: baseline.name } };
  const amend = (change: Partial<ServiceForm>) => {
    const amended = amendEdit(edit, current, change).baseline;
    setBaseline(amended);
    // The URL keeps the values that the edit began from, so that it merges the same way after a reload.
    setUrlState({ from: JSON.stringify(amended) });
    update(change);
  };
  const settle: Settle = (field, side) => amend({ [field]: (side === "mine" ? edit.form : current)[field] });
  return (
    <ServiceEditor
      form={mergeEdit(edit, current).merged}
      update={amend}
      editing={{ edit, current, settle }}
      options={options}
      actions={actions}
    />
  );
}

export function EditPage({ id, actions }: { id: ServiceName & { kind?: ServiceKind }; actions: ChangeActions }) {
  const t = useT();
  const { readOnly } = useLive().status;
  const { data: service, error } = useService(id);
  const { data: options } = useFormOptions(`${id.namespace}/${id.name}`);
  if (!readOnly && !error && (!service || !options))
    return <Loading>{t("Reading {namespace}/{name}", { namespace: id.namespace, name: id.name })}</Loading>;
  if (readOnly || !service?.form || !options) {
    const why = readOnly
      ? t("This console is read-only.")
      : ((error && t.of(failureIn(error).message)) ??
        t(
          "The form can edit only clusters that are listed by name, in a MultiClusterService or in PropagationPolicies that serve this service alone.",
        ));
    return (
      <EmptyState
        title={t("This service cannot be edited here")}
        action={<LinkButton href={servicePath(id)}>{t("Back to the service")}</LinkButton>}
      >
        {why}
      </EmptyState>
    );
  }
  return (
    <>
      <PageHeader title={t("Edit {namespace}/{name}", { namespace: id.namespace, name: id.name })} />
      <Editor current={service.form} options={options} actions={actions} />
    </>
  );
}
