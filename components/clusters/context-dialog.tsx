import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { useState } from "react";
import type { Result } from "@/core/api/result";
import type { ContextOffer } from "@/core/api/types";
import type { Worded } from "@/core/language/text";
import { failureIn, unwrap } from "../data/api";
import { followsEvents } from "../data/refresher";
import { useT } from "../language/use-t";
import { Button } from "../ui/button";
import { Dialog } from "../ui/dialog";
import { Loading, Spinner } from "../ui/empty-state";
import { FailureNotice, Notice } from "../ui/notice";
import { ContextList } from "./context-list";
import { MemberFlag } from "./member-flag";

export interface ContextActions {
  list(request: { cluster: string }): Promise<Result<Worded<ContextOffer>[]>>;
  choose(request: { cluster: string; context: string }): Promise<Result<{ context: string; flag: string }>>;
}

interface Props {
  cluster: string;
  actions: ContextActions;
  onClose(): void;
}

export function ContextDialog({ cluster, actions, onClose }: Props) {
  const t = useT();
  const client = useQueryClient();
  const [context, setContext] = useState<string>();
  const offers = useQuery({ queryKey: ["contexts", cluster], queryFn: () => unwrap(actions.list({ cluster })) });
  const choose = useMutation({
    mutationFn: (context: string) => unwrap(actions.choose({ cluster, context })),
    onSuccess: () => void client.invalidateQueries({ predicate: followsEvents }),
  });
  const chosen = choose.data;
  const refusal = choose.error && failureIn(choose.error);

  const footer = chosen ? (
    <Button primary onClick={onClose}>
      {t("Close")}
    </Button>
  ) : (
    <>
      {/* Beside the button, because the top of a long list may have scrolled out of view. */}
      {refusal && (
        <div className="mb-1 w-full">
          <FailureNotice failure={refusal} />
        </div>
      )}
      <Button onClick={onClose}>{choose.isPending ? t("Hide") : t("Cancel")}</Button>
      <Button primary disabled={!context || choose.isPending} onClick={() => context && choose.mutate(context)}>
        {choose.isPending && <Spinner />}
        {t("Check and connect")}
      </Button>
    </>
  );
  return (
    <Dialog
      title={t("Choose a context for {cluster}", { cluster })}
      description={t("Fairlead contacts only the context that you choose, and checks that it is {cluster}.", {
        cluster,
      })}
      footer={footer}
      onClose={onClose}
    >
      {chosen ? (
        <>
          <Notice
            state="passed"
            title={t("{cluster} is now reached through the context {context}.", { cluster, context: chosen.context })}
          >
            {t("The UID of its kube-system is the one that Karmada has for it.")}
          </Notice>
          <MemberFlag flag={chosen.flag} />
        </>
      ) : offers.error ? (
        <FailureNotice failure={failureIn(offers.error)} />
      ) : offers.data ? (
        <ContextList
          offers={offers.data}
          value={context}
          disabled={choose.isPending}
          onChange={(name) => {
            setContext(name);
            choose.reset();
          }}
        />
      ) : (
        <Loading>{t("Reading the kubeconfig")}</Loading>
      )}
    </Dialog>
  );
}
