import { useQuery } from "@tanstack/react-query";
import { useId } from "react";
import type { DrainChange } from "@/core/change/types";
import { failureIn, unwrap } from "../data/api";
import { useT } from "../language/use-t";
import { Button } from "../ui/button";
import { Dialog } from "../ui/dialog";
import { Loading } from "../ui/empty-state";
import { FailureNotice } from "../ui/notice";
import { BatchRun } from "./batch-run";
import { titleOf } from "./choices";
import type { BatchActions } from "./use-batch";

interface Props {
  change: DrainChange;
  actions: BatchActions;
  onClose(): void;
}

/** Asks the server which services a drain or a restore is about, and then runs it as any other batch. */
export function DrainDialog({ change, actions, onClose }: Props) {
  const t = useT();
  const { data, error } = useQuery({
    queryKey: ["batch", useId()],
    queryFn: () => unwrap(actions.targets(change)),
    staleTime: Infinity,
  });
  if (data?.ids.length)
    return <BatchRun action={change} ids={data.ids} scope={data.scope} actions={actions} onClose={onClose} />;
  const { type, cluster } = change;
  return (
    <Dialog
      title={t.of(titleOf(change, 0))}
      description={t("You see what changes in each service before anything is written.")}
      footer={<Button onClick={onClose}>{t("Close")}</Button>}
      onClose={onClose}
    >
      {error && <FailureNotice failure={failureIn(error)} />}
      {!data && !error && <Loading>{t("Reading the fleet")}</Loading>}
      {data && (
        <p>
          {type === "drain"
            ? t("{cluster} provides no service.", { cluster })
            : t("{cluster} is drained from no service.", { cluster })}{" "}
          {data.scope}
        </p>
      )}
    </Dialog>
  );
}
