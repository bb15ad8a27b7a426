"use client";

import { useState } from "react";
import type { FormOptions } from "@/core/api/types";
import { servicePath } from "@/core/fleet/service-id";
import type { ServiceKind } from "@/core/fleet/service-kinds";
import { type ServiceForm, serviceForm } from "@/core/form/service-form";
import type { ServiceName } from "@/core/objects/meta";
import type { ChangeActions } from "../change/use-change";
import { failureIn } from "../data/api";
import { useLive } from "../data/live-provider";
import { useFormOptions, useService } from "../data/queries";
import { setUrlState, useUrlState } from "../data/use-url-state";
import { useT } from "../language/use-t";
import { Button, LinkButton } from "../ui/button";
import { EmptyState, Loading } from "../ui/empty-state";
import { PageHeader } from "../ui/page-header";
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
  const t = useT();
  const [saved] = useUrlState("from");
  const [baseline, setBaseline] = useState(parseForm(saved) ?? current);
  const { changes, update } = useDraft();
  const form = { ...baseline, ...changes, namespace: baseline.namespace, name: baseline.name };
  const edit = (change: Partial<ServiceForm>, from = baseline) => {
    setBaseline(from);
    // The URL keeps the values that the edit began from, so that someone else's change is still a conflict after a reload.
    setUrlState({ from: JSON.stringify(from) });
    update(change);
  };
  const { providers, consumers, sync } = current;
  const resolveConflict = (
    <div className="flex gap-2">
      <Button onClick={() => edit({ providers, consumers, sync }, current)}>{t("Take theirs")}</Button>
      <Button onClick={() => edit({}, current)}>{t("Keep mine, and see the diff")}</Button>
    </div>
  );
  return (
    <ServiceEditor
      form={form}
      update={edit}
      baseline={baseline}
      options={options}
      actions={actions}
      resolveConflict={resolveConflict}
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
