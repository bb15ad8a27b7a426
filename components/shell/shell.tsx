"use client";

import clsx from "clsx";
import Link from "next/link";
import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { useLive } from "../data/live-provider";
import { Badge } from "../ui/badge";
import { FailureNotice, Notice } from "../ui/notice";
import { formatUtc } from "../ui/time";

function NavLink({ href, current, children }: { href: string; current: boolean; children: ReactNode }) {
  return (
    <Link
      href={href}
      aria-current={current ? "page" : undefined}
      className={clsx("py-2 hover:text-ink", current ? "font-semibold" : "text-muted")}
    >
      {children}
    </Link>
  );
}

function Freshness() {
  const { status, disconnected } = useLive();
  if (status.takenAt) return <Badge>Snapshot of {formatUtc(status.takenAt)}</Badge>;
  if (disconnected) return <Badge state="warning">Reconnecting</Badge>;
  if (status.problem) return <Badge state="failed">Not connected</Badge>;
  if (status.loading) return <Badge>Loading</Badge>;
  return (
    <span className="flex items-center gap-1.5 text-good">
      <span aria-hidden className="size-2 rounded-full bg-good" />
      Live
    </span>
  );
}

export function Shell({ children }: { children: ReactNode }) {
  const { status, disconnected } = useLive();
  const onClusters = usePathname().startsWith("/clusters");
  return (
    <>
      <header className="border-b border-line bg-card">
        <div className="mx-auto flex min-h-13 max-w-[110rem] flex-wrap items-center gap-x-6 px-6">
          <Link href="/" className="flex items-center gap-2 text-[15px] font-bold">
            <span aria-hidden className="size-5.5 bg-[url(/icon.svg)] bg-contain" />
            Fairlead
          </Link>
          <nav aria-label="Main" className="flex gap-6">
            <NavLink href="/" current={!onClusters}>
              Services
            </NavLink>
            <NavLink href="/clusters" current={onClusters}>
              Clusters
            </NavLink>
          </nav>
          <div className="ml-auto flex min-w-0 items-center gap-4 py-2">
            {status.readOnly && !status.problem && <Badge>Read-only</Badge>}
            <Freshness />
            <span className="max-w-64 truncate text-muted" title="The control plane">
              {status.controlPlane}
            </span>
          </div>
        </div>
        {status.notice && (
          <p className="border-t border-line bg-accent-soft px-6 py-1.5 text-center text-[13px]">{status.notice}</p>
        )}
      </header>
      <main className="mx-auto flex max-w-[110rem] flex-col gap-3.5 px-6 py-5">
        {disconnected && !status.takenAt && (
          <Notice
            state="warning"
            role="alert"
            title="Fairlead's server does not answer, so this page may be out of date."
          >
            If it was started again, open the new link that it printed.
          </Notice>
        )}
        {status.problem && <FailureNotice failure={status.problem} />}
        {children}
      </main>
    </>
  );
}
