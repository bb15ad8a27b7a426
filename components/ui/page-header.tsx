import type { ReactNode } from "react";

export function PageHeader({
  title,
  badges,
  children,
}: {
  title: ReactNode;
  badges?: ReactNode;
  children?: ReactNode;
}) {
  return (
    <div className="flex min-h-9 flex-wrap items-center gap-2">
      <h1 className="mr-1 text-[22px] font-semibold tracking-tight wrap-anywhere">{title}</h1>
      {badges}
      <div className="ml-auto flex flex-wrap items-center gap-2">{children}</div>
    </div>
  );
}
