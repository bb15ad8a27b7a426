import Link from "next/link";
import { servicePath } from "@/core/fleet/service-id";
import type { Intent } from "@/core/plan/types";
import { toMarkdown } from "@/core/report/markdown";
import type { ServiceReport } from "@/core/report/types";
import { useLive } from "../data/live-provider";
import { MODE_LABELS } from "../services/service-row";
import { SnapshotButton } from "../snapshot/snapshot-button";
import { Badge, HealthBadge } from "../ui/badge";
import { Button } from "../ui/button";
import { PageHeader } from "../ui/page-header";
import { useCopy } from "../ui/use-copy";

export function ServiceHeader({ service, onSync }: { service: ServiceReport; onSync?(intent: Intent): void }) {
  const { namespace, name, health, mode, ports, traits, syncing, otherKind } = service;
  const { takenAt } = useLive().status;
  const { outcome, copy } = useCopy();
  const title = (
    <>
      <Link href={`/?namespace=${encodeURIComponent(namespace)}`} className="font-normal text-muted hover:underline">
        {namespace}
      </Link>
      <span className="font-normal text-muted"> / </span>
      {name}
    </>
  );
  const badges = (
    <>
      <HealthBadge health={health} />
      {[MODE_LABELS[mode], ...ports, ...traits, ...(syncing ? ["Synced by Fairlead"] : [])].map((label) => (
        <Badge key={label}>{label}</Badge>
      ))}
      {otherKind && (
        <Link href={servicePath({ namespace, name, kind: otherKind })} className="text-xs text-link hover:underline">
          See the {otherKind} of this name
        </Link>
      )}
    </>
  );
  return (
    <PageHeader title={title} badges={badges}>
      <Button
        onClick={() => copy(toMarkdown(service, takenAt ?? new Date().toISOString()))}
        className="w-40 justify-center"
      >
        {outcome ?? "Copy as Markdown"}
      </Button>
      {!takenAt && <SnapshotButton path={servicePath({ namespace, name }, "/snapshot")} />}
      {onSync && syncing && <Button onClick={() => onSync("stop")}>Stop syncing…</Button>}
      {onSync && (
        <Button primary={!syncing && health !== "healthy"} onClick={() => onSync("sync")}>
          Sync…
        </Button>
      )}
    </PageHeader>
  );
}
