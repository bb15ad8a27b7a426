import type { ReactNode } from "react";
import { ContextDialogProvider } from "@/components/clusters/context-chooser";
import { chooseContext, listContexts } from "../actions";

export default function Layout({ children }: { children: ReactNode }) {
  return (
    <ContextDialogProvider actions={{ list: listContexts, choose: chooseContext }}>{children}</ContextDialogProvider>
  );
}
