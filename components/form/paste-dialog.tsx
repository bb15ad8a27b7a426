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
  const footer = (
    <>
      <Button onClick={onClose}>{t("Cancel")}</Button>
      <Button primary disabled={!value} onClick={() => value && onFill(value.form)}>
        {t("Fill the form")}
      </Button>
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
        rows={14}
        spellCheck={false}
        value={text}
        onChange={({ target }) => setText(target.value)}
        className="shrink-0 rounded-lg border border-edge bg-card p-3 font-mono text-xs/5"
      />
      {error && <FailureNotice failure={error} />}
      {value?.notes.map((note) => (
        <Notice key={String(note)} state="waiting" title={t.of(note)} />
      ))}
    </Dialog>
  );
}
