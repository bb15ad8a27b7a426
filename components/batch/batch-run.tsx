import { compact, countBy, uniq } from "es-toolkit";
import { useRef } from "react";
import type { BatchAction } from "@/core/change/batch";
import { isDrainChange } from "@/core/change/drain-change";
import { type ServiceId, serviceKey } from "@/core/fleet/service-id";
import { msg, type Text } from "@/core/language/text";
import { commaSeparated } from "@/core/language/words";
import { failureIn } from "../data/api";
import { useT } from "../language/use-t";
import { Button } from "../ui/button";
import { Dialog } from "../ui/dialog";
import { FailureNotice, Notice } from "../ui/notice";
import { useConfirm } from "../ui/toast";
import { titleOf } from "./choices";
import { PreviewList } from "./preview-list";
import { Progress } from "./progress";
import { ResultList } from "./result-list";
import { type BatchActions, type Results, useBatch } from "./use-batch";

interface Props {
  action: BatchAction;
  ids: ServiceId[];
  /** Why there may be more services than these. */
  scope?: string;
  actions: BatchActions;
  onClose(): void;
}

function tally(results: Results, total: number): Text {
  const { written = 0, done = 0, failed = 0, pending = 0 } = countBy(Object.values(results), ({ outcome }) => outcome);
  const rest = total - written - done - failed - pending;
  return commaSeparated([
    ...(done > 0 || written === 0 ? [msg("{count} done", { count: done })] : []),
    ...(written > 0 ? [msg("{count} written", { count: written })] : []),
    ...(pending > 0 ? [msg("{count} pending", { count: pending })] : []),
    ...(failed > 0 ? [msg("{count} failed", { count: failed })] : []),
    ...(rest > 0 ? [msg("{count} left as they were", { count: rest })] : []),
  ]);
}

/** The preview of one action on many services, and then its progress and results. */
export function BatchRun({ action, ids, scope, actions, onClose }: Props) {
  const t = useT();
  const confirm = useConfirm();
  const title = t.of(titleOf(action, ids.length));
  const hidden = useRef(false);
  const batch = useBatch(actions, action, ids, (results) => {
    if (hidden.current) confirm(t("{title}: {tally}.", { title, tally: tally(results, Object.keys(results).length) }));
  });
  const { sent, running, ready, results, error } = batch;
  const failed = Object.values(results).filter(({ outcome }) => outcome === "failed");
  const isDrain = isDrainChange(action);
  const caveats = compact(uniq([scope, ...(sent ? [] : batch.planned.map(({ caveat }) => caveat))]));
  const close = () => {
    hidden.current = true;
    onClose();
  };

  const footer = sent ? (
    <>
      <Button primary={!running && failed.length === 0} onClick={close}>
        {running ? t("Hide") : t("Close")}
      </Button>
      {!running && failed.length > 0 && (
        <Button primary onClick={() => batch.again(failed.map(({ id }) => id))}>
          {t("Retry the {count} that failed", { count: failed.length })}
        </Button>
      )}
    </>
  ) : (
    <>
      <Button onClick={close}>{t("Cancel")}</Button>
      {error && <Button onClick={() => batch.again(batch.ids)}>{t("Check again")}</Button>}
      <Button primary disabled={ready.length === 0} onClick={batch.apply}>
        {t("Apply to {count, plural, one {# service} other {# services}}", { count: ready.length })}
      </Button>
    </>
  );
  const description = running
    ? isDrain
      ? t("A service is done once its consumers are seen to have followed. It goes on if you hide this.")
      : t("It goes on if you hide this.")
    : sent
      ? t("{tally}. The list shows how each service fares now.", { tally: tally(results, ids.length) })
      : t("Writes to the control plane were tried as a dry run. None of these has been made yet.");
  return (
    <Dialog
      title={title}
      description={batch.loaded ? description : t("Running the dry run")}
      footer={footer}
      onClose={close}
    >
      {error && <FailureNotice failure={failureIn(error)} />}
      {caveats.map((caveat) => (
        <Notice key={caveat} state="warning" title={caveat} />
      ))}
      {sent && running && (
        <Progress done={sent.filter(({ id }) => results[serviceKey(id)]).length} total={sent.length} />
      )}
      {sent ? (
        <ResultList batch={batch} />
      ) : batch.loaded ? (
        // A drain is decided by what each consumer keeps and by the warnings, which a diff would push out of sight.
        <PreviewList batch={batch} sample={!isDrain} />
      ) : (
        !error && <Progress done={batch.reviewed} total={batch.ids.length} />
      )}
    </Dialog>
  );
}
