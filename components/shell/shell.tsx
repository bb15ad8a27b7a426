"use client";

import clsx from "clsx";
import Link from "next/link";
import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { msg } from "@/core/language/text";
import { utcTime } from "@/core/util/time";
import { failureIn } from "../data/api";
import { useLive } from "../data/live-provider";
import { usePageStaleness, useUnshownRefusal } from "../data/use-freshness";
import { DrainBanner } from "../drain/drain-banner";
import { useT } from "../language/use-t";
import { ProblemCount } from "../problems/problem-count";
import { Badge } from "../ui/badge";
import { FailureNotice } from "../ui/notice";
import { Account } from "./account";
import { LanguageButton } from "./language-button";
import { OutageNotice } from "./outage-notice";
import { Palette } from "./palette";
import { NO_GREEN, StaleNotice } from "./stale-notice";
import { ThemeButton } from "./theme-button";

const SECTIONS = [
  ["/", msg("Services")],
  ["/matrix", msg("Matrix")],
  ["/topology", msg("Topology")],
  ["/clusters", msg("Clusters")],
  ["/history", msg("History")],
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

function ConnectionBadge({ outdated }: { outdated: boolean }) {
  const t = useT();
  const { status, interruption } = useLive();
  if (status.takenAt) return <Badge>{t("Snapshot of {time}", { time: utcTime(status.takenAt) })}</Badge>;
  if (interruption) return <Badge state="warning">{t("Reconnecting")}</Badge>;
  if (status.problem) return <Badge state="failed">{t("Not connected")}</Badge>;
  if (outdated) return <Badge state="warning">{t("Not current")}</Badge>;
  if (status.degraded)
    return (
      <Badge state="warning" title={status.degraded}>
        {t("Partly live")}
      </Badge>
    );
  if (status.loading) return <Badge>{t("Loading")}</Badge>;
  if (status.progress)
    return (
      <Badge>
        {t("Read {read} of {count, plural, one {# cluster} other {# clusters}}", {
          read: status.progress.read,
          count: status.progress.members,
        })}
      </Badge>
    );
  return (
    <span className="flex items-center gap-1.5 text-good">
      <span aria-hidden className="size-2 rounded-full bg-good" />
      {t("Live")}
    </span>
  );
}

export function Shell({ children }: { children: ReactNode }) {
  const t = useT();
  const { status, viewer } = useLive();
  const stale = usePageStaleness();
  const refusal = useUnshownRefusal();
  const path = usePathname();
  const current = SECTIONS.findLast(([href]) => path.startsWith(href));
  return (
    <>
      <header className="border-b border-line bg-card">
        <div className="mx-auto flex min-h-13 max-w-[110rem] flex-wrap items-center gap-x-2 px-3 sm:px-6 md:justify-end md:gap-x-3">
          <Link href="/" className="flex items-center gap-2 text-[15px] font-bold">
            <span aria-hidden className="size-5.5 bg-[url(/icon.svg)] bg-contain" />
            <span className="max-sm:sr-only">Fairlead</span>
          </Link>
          <nav
            aria-label={t("Main")}
            className="mr-auto flex gap-2 max-sm:text-xs max-md:order-2 sm:gap-3.5 md:ml-3 md:gap-5"
          >
            {SECTIONS.map((section) => (
              <NavLink key={section[0]} href={section[0]} current={section === current}>
                {t.of(section[1])}
              </NavLink>
            ))}
          </nav>
          <div className="flex items-center max-md:order-3 sm:gap-x-0.5 md:gap-x-2">
            <Palette />
            <LanguageButton />
            <ThemeButton />
          </div>
          {/* On a phone, this fills the first row beside the logo, and the sections go below it. */}
          <div className="flex min-w-0 flex-wrap items-center justify-end gap-x-2 gap-y-1 py-2 max-md:grow max-md:basis-3/4 md:gap-x-3">
            {status.readOnly && !status.problem && (
              <span className={clsx("flex", status.takenAt && "max-sm:hidden")}>
                <Badge>{t("Read-only")}</Badge>
              </span>
            )}
            <ProblemCount />
            <ConnectionBadge outdated={Boolean(stale ?? refusal)} />
            <span
              className="truncate text-muted max-md:order-first max-md:flex-1 md:max-w-64"
              title={t("The control plane")}
            >
              {status.controlPlane}
            </span>
          </div>
          {viewer.name && <Account name={viewer.name} />}
        </div>
        {status.notice && (
          <p className="border-t border-line bg-accent-soft px-6 py-1.5 text-center text-[13px]">{status.notice}</p>
        )}
        <DrainBanner />
      </header>
      <main
        className={clsx(
          "mx-auto flex max-w-[110rem] flex-col gap-3.5 px-3 sm:px-6 py-5",
          (stale || status.outageAccess) && NO_GREEN,
        )}
      >
        {status.outageAccess && <OutageNotice access={status.outageAccess} />}
        {stale && !refusal && <StaleNotice stale={stale} className="sticky top-2 z-10" />}
        {status.problem && <FailureNotice failure={status.problem} />}
        {refusal && <FailureNotice failure={failureIn(refusal)} />}
        {/* A refused page stays mounted, so that it keeps asking. */}
        <div hidden={refusal !== undefined} className="contents">
          {children}
        </div>
      </main>
    </>
  );
}
