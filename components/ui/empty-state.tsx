import { LoaderCircle } from "lucide-react";
import type { ReactNode } from "react";

export function EmptyState({ title, action, children }: { title: string; action?: ReactNode; children?: ReactNode }) {
  return (
    <div className="mx-auto flex max-w-xl flex-col items-center gap-2 px-4 py-16 text-center wrap-anywhere">
      <p className="text-base font-semibold">{title}</p>
      {children && <p className="text-muted">{children}</p>}
      {action && <div className="mt-2">{action}</div>}
    </div>
  );
}

export const Spinner = () => <LoaderCircle aria-hidden className="size-4 motion-safe:animate-spin" />;

export const Loading = ({ children }: { children: ReactNode }) => (
  <p role="status" className="flex items-center justify-center gap-2 py-16 text-muted">
    <Spinner />
    {children}
  </p>
);
