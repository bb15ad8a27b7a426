"use client";

import * as Radix from "@radix-ui/react-toast";
import { X } from "lucide-react";
import { createContext, type ReactNode, use, useCallback, useRef, useState } from "react";
import { useT } from "../language/use-t";

const SHOWN_MS = 8000;

const Confirm = createContext<(text: string) => void>(() => undefined);

/** Says that a change was written. It is never green, as a write is no evidence that the service works. */
export const useConfirm = () => use(Confirm);

/** It stands above the pages, so that a confirmation outlasts the navigation that follows a change. */
export function ToastProvider({ children }: { children: ReactNode }) {
  const t = useT();
  const [toasts, setToasts] = useState<{ key: number; text: string }[]>([]);
  const count = useRef(0);
  const confirm = useCallback((text: string) => {
    const key = ++count.current;
    setToasts((shown) => [...shown, { key, text }]);
  }, []);
  return (
    <Radix.Provider label={t("Confirmation")} duration={SHOWN_MS}>
      <Confirm value={confirm}>{children}</Confirm>
      {toasts.map(({ key, text }) => (
        <Radix.Root
          key={key}
          onOpenChange={() => setToasts((shown) => shown.filter((each) => each.key !== key))}
          className="flex items-start gap-3 rounded-xl bg-ink py-3 pr-2 pl-4 text-page shadow-xl"
        >
          <Radix.Description className="grow font-medium wrap-anywhere">{text}</Radix.Description>
          <Radix.Close aria-label={t("Dismiss")} className="-my-0.5 rounded-md p-1">
            <X aria-hidden className="size-4" />
          </Radix.Close>
        </Radix.Root>
      ))}
      <Radix.Viewport
        label={t("Confirmations")}
        className="fixed bottom-4 left-4 z-10 flex w-[min(24rem,100vw-2rem)] flex-col gap-2 outline-none"
      />
    </Radix.Provider>
  );
}
