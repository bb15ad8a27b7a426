"use client";

import { createContext, type ReactNode, use, useState } from "react";
import type { ClusterView } from "@/core/api/types";
import type { Worded } from "@/core/language/text";
import { useLive } from "../data/live-provider";
import { useClusters } from "../data/queries";
import { useT } from "../language/use-t";
import { Button } from "../ui/button";
import { type ContextActions, ContextDialog } from "./context-dialog";
import { MemberFlag } from "./member-flag";

const OpenDialog = createContext<((cluster: string) => void) | undefined>(undefined);

/** Holds the dialog above the page, because the button that opened it goes away as soon as the member is connected. */
export function ContextDialogProvider({ actions, children }: { actions: ContextActions; children: ReactNode }) {
  const [cluster, setCluster] = useState<string>();
  return (
    <OpenDialog value={setCluster}>
      {children}
      {cluster && <ContextDialog cluster={cluster} actions={actions} onClose={() => setCluster(undefined)} />}
    </OpenDialog>
  );
}

/** The button for a member that cannot be read, or else the flag that keeps the context that was chosen for it. */
export function ContextChoice({ cluster, className }: { cluster: Worded<ClusterView>; className?: string }) {
  const t = useT();
  const open = use(OpenDialog);
  if (!open) throw new Error("Choosing a context needs a ContextDialogProvider.");
  const { name, mayChooseContext, memberFlag } = cluster;
  if (!mayChooseContext && !memberFlag) return null;
  return (
    <div className={className}>
      {mayChooseContext ? (
        <Button aria-label={t("Choose a context for {cluster}", { cluster: name })} onClick={() => open(name)}>
          {t("Choose a context…")}
        </Button>
      ) : (
        memberFlag && <MemberFlag flag={memberFlag} />
      )}
    </div>
  );
}

interface Props {
  cluster: string;
  className?: string;
}

function ChoiceByName({ cluster, className }: Props) {
  const member = useClusters().data?.find(({ role, name }) => role === "member" && name === cluster);
  return member && <ContextChoice cluster={member} className={className} />;
}

/** `ContextChoice` for a place that has only the member's name. It shows nothing where there is no choice to make. */
export function ContextChooser(props: Props) {
  const { status, viewer } = useLive();
  return status.source === "live" && !viewer.name && <ChoiceByName {...props} />;
}
