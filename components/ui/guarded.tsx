import { Lock } from "lucide-react";
import { type ReactNode, useId } from "react";
import { Button } from "./button";

/** Shows the control. If the user lacks the permission, it shows a locked button that names it, and can still take the focus. */
export function Guarded({ denied, label, children }: { denied?: string; label: string; children: ReactNode }) {
  const reason = useId();
  if (!denied) return children;
  return (
    <span className="group relative inline-flex">
      <Button aria-disabled aria-describedby={reason} className="cursor-not-allowed! text-muted hover:bg-card!">
        <Lock aria-hidden className="size-3.5" />
        {label}
      </Button>
      <span
        id={reason}
        role="tooltip"
        className="absolute top-full right-0 z-10 mt-1 hidden w-max max-w-64 rounded-lg bg-ink px-2.5 py-1.5 text-xs text-page wrap-anywhere group-focus-within:block group-hover:block"
      >
        {denied}
      </span>
    </span>
  );
}
