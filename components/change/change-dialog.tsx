import type { ChangeRequest } from "@/core/change/types";
import { useT } from "../language/use-t";
import { Button } from "../ui/button";
import { Dialog } from "../ui/dialog";
import { Loading, Spinner } from "../ui/empty-state";
import { ChangeFailure, Checks } from "./checks";
import { Effects, Operations } from "./operations";
import { type ChangeActions, useChange } from "./use-change";

interface Props {
  title: string;
  request: ChangeRequest;
  actions: ChangeActions;
  onDone(renamedTo?: string): void;
  onClose(): void;
}

export function ChangeDialog({ title, request, actions, onDone, onClose }: Props) {
  const t = useT();
  const change = useChange(actions, request, onDone);
  const { review } = change;
  const footer = (
    <>
      <Button onClick={onClose}>{t("Cancel")}</Button>
      <Button primary danger={request.type === "delete"} disabled={!change.ready} onClick={change.commit}>
        {change.busy && <Spinner />}
        {request.type === "delete" ? t("Delete") : t("Apply")}
      </Button>
    </>
  );
  return (
    <Dialog
      title={title}
      description={t("Writes to the control plane are tried as a dry run first. Nothing has been written yet.")}
      footer={footer}
      onClose={onClose}
    >
      <ChangeFailure change={change} />
      {review ? (
        <>
          <Operations {...review} />
          <Effects {...review} />
          <Checks checks={review.checks} change={change} />
        </>
      ) : (
        !change.error && <Loading>{t("Running the dry run")}</Loading>
      )}
    </Dialog>
  );
}
