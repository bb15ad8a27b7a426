import { useState } from "react";
import { formFromYaml } from "@/core/change/from-yaml";
import type { ServiceForm } from "@/core/form/service-form";
import { useT } from "../language/use-t";
import { Button } from "../ui/button";
import { Dialog } from "../ui/dialog";
import { FailureNotice, Notice } from "../ui/notice";

export function PasteDialog({ onFill, onClose }: { onFill(form: ServiceForm): void; onClose(): void }) {
  const t = useT();
  const [text, setText] = useState("");
  const { value, error } = text.trim() ? formFromYaml(text) : { value: undefined, error: undefined };
  const serviceName = value?.serviceName;
  const footer = (
    <>
      <Button onClick={onClose}>{t("Cancel")}</Button>
      <Button primary={!serviceName} disabled={!value} onClick={() => value && onFill(value.form)}>
        {t("Fill the form")}
      </Button>
      {value && serviceName && (
        <Button primary onClick={() => onFill({ ...value.form, name: serviceName })}>
          {t("Fill it as {name}", { name: serviceName })}
        </Button>
      )}
    </>
  );
  return (
    <Dialog
      title={t("Paste YAML")}
      description={t(
        "A MultiClusterService, or an export and import with their policies. The output of kubectl get will do.",
      )}
      footer={footer}
      onClose={onClose}
    >
      <textarea
        aria-label="YAML"
        rows={10}
        spellCheck={false}
        value={text}
        onChange={({ target }) => setText(target.value)}
        className="shrink-0 rounded-lg border border-edge bg-card p-3 font-mono text-xs/5"
      />
      {error && <FailureNotice failure={error} />}
      {value && serviceName && (
        <Notice
          state="warning"
          title={t("It is named {name}, and the Service is named {serviceName}.", {
            name: value.form.name,
            serviceName,
          })}
        >
          {t("The multi-cluster service gets the same name as the Service, as Karmada requires.")}
        </Notice>
      )}
      {value && value.notes.length > 0 && (
        <ul
          aria-label={t("Notes")}
          aria-live="polite"
          className="list-disc rounded-xl bg-well py-3 pr-4 pl-8 wrap-anywhere"
        >
          {value.notes.map((note) => (
            <li key={String(note)}>{t.of(note)}</li>
          ))}
        </ul>
      )}
    </Dialog>
  );
}
