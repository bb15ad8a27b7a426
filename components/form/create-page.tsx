"use client";

import { useEffect, useRef, useState } from "react";
import type { FormOptions } from "@/core/api/types";
import { EMPTY_FORM, type ServiceForm } from "@/core/form/service-form";
import { formLookFor } from "@/core/mechanisms/looks";
import type { ChangeActions } from "../change/use-change";
import { useLive } from "../data/live-provider";
import { useFormOptions } from "../data/queries";
import { useT } from "../language/use-t";
import { Button, LinkButton } from "../ui/button";
import { EmptyState, Loading } from "../ui/empty-state";
import { PageHeader } from "../ui/page-header";
import { PasteDialog } from "./paste-dialog";
import { ServiceEditor } from "./service-editor";
import { useDraft } from "./use-draft";

export function CreatePage({ initial, actions }: { initial?: FormOptions; actions: ChangeActions }) {
  const t = useT();
  const { status } = useLive();
  const { changes, update, suggest } = useDraft();
  const { defaults, fixed } = formLookFor(changes.goal ?? EMPTY_FORM.goal, status);
  const form: ServiceForm = { ...EMPTY_FORM, ...defaults, ...changes, ...fixed };
  const [pasting, setPasting] = useState(false);
  const chosen = form.name && `${form.namespace}/${form.name}`;
  const { data: options = initial, isPlaceholderData, isSuccess } = useFormOptions(chosen);

  // Providers are suggested once for each Service, and never over a choice of the user's.
  const suggestedFor = useRef("");
  useEffect(() => {
    if (!options || !isSuccess || isPlaceholderData || suggestedFor.current === chosen) return;
    const running = options.clusters.filter(({ pods }) => pods).map(({ name }) => name);
    if (options.loading) return;
    suggestedFor.current = chosen;
    if (form.providers.length === 0 && running.length > 0) suggest({ providers: running });
  });

  if (status.readOnly || status.problem) {
    return (
      <EmptyState
        title={t("Nothing can be created here")}
        action={<LinkButton href="/">{t("All services")}</LinkButton>}
      >
        {status.problem ? t("The control plane cannot be read.") : t("This console is read-only.")}
      </EmptyState>
    );
  }
  return (
    <>
      <PageHeader title={t("Create a multi-cluster service")}>
        <Button onClick={() => setPasting(true)}>{t("Paste YAML…")}</Button>
      </PageHeader>
      {options ? (
        <ServiceEditor form={form} update={update} options={options} actions={actions} />
      ) : (
        <Loading>{t("Reading the Services")}</Loading>
      )}
      {pasting && (
        <PasteDialog
          onClose={() => setPasting(false)}
          onFill={(filled) => {
            // A paste that leaves the providers open asks the user, and must not get a guess.
            suggestedFor.current = `${filled.namespace}/${filled.name}`;
            update({ ...filled, headless: filled.headless === true, createService: false });
            setPasting(false);
          }}
        />
      )}
    </>
  );
}
