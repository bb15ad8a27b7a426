"use client";

import clsx from "clsx";
import Link from "next/link";
import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { useLive } from "../data/live-provider";
import { Badge } from "../ui/badge";
import { FailureNotice, Notice } from "../ui/notice";
import { formatUtc } from "../ui/time";
import { Palette } from "./palette";
import { ThemeButton } from "./theme-button";

const SECTIONS = [
  ["/", "Services"],
  ["/matrix", "Matrix"],
  ["/topology", "Topology"],
  ["/clusters", "Clusters"],
] as const;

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
  const path = usePathname();
  const current = SECTIONS.findLast(([href]) => path.startsWith(href));
  return (
    <>
      <header className="border-b border-line bg-card">
        <div className="mx-auto flex min-h-13 max-w-[110rem] flex-wrap items-center gap-x-6 px-3 sm:px-6">
          <Link href="/" className="flex items-center gap-2 text-[15px] font-bold">
            <span aria-hidden className="size-5.5 bg-[url(/icon.svg)] bg-contain" />
            Fairlead
          </Link>
          <nav aria-label="Main" className="flex gap-5 max-md:order-last max-md:w-full">
            {SECTIONS.map((section) => (
              <NavLink key={section[0]} href={section[0]} current={section === current}>
                {section[1]}
              </NavLink>
            ))}
          </nav>
          <div className="ml-auto flex min-w-0 flex-wrap items-center justify-end gap-x-3 py-2">
            <Palette />
            <ThemeButton />
            {status.readOnly && !status.problem && <Badge>Read-only</Badge>}
            <Freshness />
            <span className="max-w-24 truncate sm:max-w-64 text-muted" title="The control plane">
              {status.controlPlane}
            </span>
          </div>
        </div>
        {status.notice && (
          <p className="border-t border-line bg-accent-soft px-6 py-1.5 text-center text-[13px]">{status.notice}</p>
        )}
      </header>
      <main className="mx-auto flex max-w-[110rem] flex-col gap-3.5 px-3 sm:px-6 py-5">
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
