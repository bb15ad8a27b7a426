import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { useState } from "react";
import type { Result } from "@/core/api/result";
import type { ServiceId } from "@/core/fleet/service-id";
import { serviceTopic } from "@/core/fleet/topics";
import type { Worded } from "@/core/language/text";
import { sentences } from "@/core/language/words";
import type { SyncOutcome, SyncPreview } from "@/core/plan/preview";
import type { Intent } from "@/core/plan/types";
import { failureIn, unwrap } from "../data/api";
import { useT } from "../language/use-t";
import { Button } from "../ui/button";
import { Dialog } from "../ui/dialog";
import { Loading, Spinner } from "../ui/empty-state";
import { CHECKBOX } from "../ui/field";
import { FailureNotice, Notice } from "../ui/notice";
import { PreviewView } from "./preview-view";
import { ResultsView } from "./results-view";
import type { OptInWords } from "./wording";

type Request = ServiceId & { intent: Intent; adopt: boolean };

export interface SyncActions {
  preview(request: Request): Promise<Result<Worded<SyncPreview>>>;
  apply(request: Request & { agreed: string[] }): Promise<Result<Worded<SyncOutcome>>>;
}

interface Props {
  service: ServiceId;
  stopping: boolean;
  words: OptInWords;
  actions: SyncActions;
  onClose(): void;
}

export function SyncDialog({ service, stopping, words, actions, onClose }: Props) {
  const t = useT();
  const { title, effect, confirm } = stopping ? words.stop : words.start;
  const client = useQueryClient();
  const [removeServices, setRemoveServices] = useState(false);
  const [adopt, setAdopt] = useState(false);
  const request: Request = {
    ...service,
    adopt,
    intent: !stopping ? "sync" : removeServices ? "stop-and-remove-services" : "stop",
  };
  const queryKey = ["sync-preview", request];
  // The plan that the user agrees to must not change while they read it, so it is never refetched by itself.
  const preview = useQuery({ queryKey, queryFn: () => unwrap(actions.preview(request)), staleTime: Infinity });
  const apply = useMutation({
    mutationFn: (agreed: string[]) => unwrap(actions.apply({ ...request, agreed })),
    onSuccess: (outcome) => outcome.status === "changed" && client.setQueryData(queryKey, outcome.preview),
  });
  const applied = apply.data?.status === "applied" ? apply.data : undefined;
  const error = apply.error ?? preview.error;
  const futile = preview.data?.futile === true;

  const footer =
    applied || futile ? (
      <Button primary onClick={onClose}>
        {t("Close")}
      </Button>
    ) : (
      <>
        {stopping && (
          <label className="mr-auto flex items-center gap-2">
            <input
              type="checkbox"
              className={CHECKBOX}
              checked={removeServices}
              disabled={apply.isPending}
              onChange={({ target }) => setRemoveServices(target.checked)}
            />
            {t("Also remove the Services that Fairlead made")}
          </label>
        )}
        <Button onClick={onClose}>{apply.isPending ? t("Hide") : t("Cancel")}</Button>
        <Button
          primary
          danger={stopping}
          disabled={!preview.data || apply.isPending}
          onClick={() => apply.mutate(preview.data?.scope ?? [])}
        >
          {apply.isPending && <Spinner />}
          {t.of(confirm)}
        </Button>
      </>
    );
  return (
    <Dialog
      title={t.of(title(serviceTopic(service)))}
      description={
        applied
          ? t("The result in each cluster.")
          : futile
            ? t("Sync cannot help here, so nothing is written.")
            : t.of(sentences(effect, t("Nothing has been written yet.")))
      }
      footer={footer}
      onClose={onClose}
    >
      {error && <FailureNotice failure={failureIn(error)} />}
      {apply.data?.status === "changed" && (
        <Notice state="warning" role="alert" title={t("The plan has changed since you saw it.")}>
          {t("Nothing was written. Look it over again.")}
        </Notice>
      )}
      {!applied && (adopt || preview.data?.adoptable) && (
        <label className="flex items-center gap-2">
          <input
            type="checkbox"
            className={CHECKBOX}
            checked={adopt}
            disabled={apply.isPending}
            onChange={({ target }) => setAdopt(target.checked)}
          />
          {t("Adopt what Fairlead wrote for another control plane")}
        </label>
      )}
      {applied ? (
        <ResultsView {...applied} />
      ) : preview.data ? (
        <PreviewView preview={preview.data} />
      ) : (
        !error && <Loading>{t("Working out the plan")}</Loading>
      )}
    </Dialog>
  );
}
