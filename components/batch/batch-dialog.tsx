import { useState } from "react";
import type { ServiceId } from "@/core/fleet/service-id";
import { useT } from "../language/use-t";
import { Button } from "../ui/button";
import { Dialog } from "../ui/dialog";
import { ActionChooser } from "./action-chooser";
import { BatchRun } from "./batch-run";
import { actionOf, type Chosen, titleOf } from "./choices";
import type { BatchActions } from "./use-batch";

export interface BatchTask extends Chosen {
  ids: ServiceId[];
}

interface Props {
  task: BatchTask;
  actions: BatchActions;
  onClose(): void;
}

/** Asks for what the task leaves open, and then runs it. */
export function BatchDialog({ task: { ids, ...given }, actions, onClose }: Props) {
  const t = useT();
  const [chosen, setChosen] = useState<Chosen>(given);
  const [action, setAction] = useState(actionOf(given));
  if (action) return <BatchRun action={action} ids={ids} actions={actions} onClose={onClose} />;
  const footer = (
    <>
      <Button onClick={onClose}>{t("Cancel")}</Button>
      <Button primary disabled={!actionOf(chosen)} onClick={() => setAction(actionOf(chosen))}>
        {t("Preview")}
      </Button>
    </>
  );
  return (
    <Dialog
      title={t.of(titleOf(undefined, ids.length))}
      description={t("You see what changes in each service before anything is written.")}
      footer={footer}
      onClose={onClose}
    >
      <ActionChooser ids={ids} actions={actions} chosen={chosen} onChange={setChosen} />
    </Dialog>
  );
}
