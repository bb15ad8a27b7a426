import * as Radix from "@radix-ui/react-dialog";
import clsx from "clsx";
import { X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useT } from "../language/use-t";

interface Props {
  title: string;
  description: string;
  footer: ReactNode;
  /** At the side, and at full height. */
  drawer?: boolean;
  children: ReactNode;
  onClose(): void;
}

export function Dialog({ title, description, footer, drawer, children, onClose }: Props) {
  const t = useT();
  // The dialog has no Radix trigger, so it has to return the focus to the element that opened it.
  const [opener] = useState(() => globalThis.document?.activeElement as HTMLElement | undefined);
  return (
    <Radix.Root open onOpenChange={onClose}>
      <Radix.Portal>
        <Radix.Overlay className="fixed inset-0 z-20 bg-slate-950/40" />
        <Radix.Content
          // In a picker whose list is open, Escape closes only the list.
          onEscapeKeyDown={(event) =>
            (event.target as Element).matches("[role=combobox][aria-expanded=true]") && event.preventDefault()
          }
          onCloseAutoFocus={() => opener?.focus()}
          className={clsx(
            "fixed z-20 flex flex-col border border-line bg-card shadow-2xl",
            drawer
              ? "inset-y-0 right-0 w-[min(44rem,100vw)]"
              : "top-[8vh] left-1/2 max-h-[84vh] w-[min(46rem,94vw)] -translate-x-1/2 rounded-2xl",
          )}
        >
          <div className="border-b border-line py-4 pr-12 pl-5">
            <Radix.Title className="text-base font-semibold wrap-anywhere">{title}</Radix.Title>
            <Radix.Description className="mt-0.5 text-muted">{description}</Radix.Description>
          </div>
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: long content must scroll by keyboard too */}
          <div tabIndex={0} className="flex grow flex-col gap-3 overflow-y-auto p-5 outline-none">
            {children}
          </div>
          <div className="flex flex-wrap items-center justify-end gap-2 border-t border-line px-5 py-3">{footer}</div>
          <Radix.Close
            aria-label={t("Dismiss")}
            className="absolute top-3.5 right-3.5 rounded-md p-1.5 text-muted hover:bg-well"
          >
            <X aria-hidden className="size-4" />
          </Radix.Close>
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}
