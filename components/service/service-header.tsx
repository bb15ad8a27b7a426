import Link from "next/link";
import type { ServiceReport } from "@/core/api/types";
import { isCause } from "@/core/findings/finding";
import { servicePath } from "@/core/fleet/service-id";
import type { Worded } from "@/core/language/text";
import { lookOf } from "@/core/mechanisms/looks";
import { toMarkdown } from "@/core/report/markdown";
import { useLive } from "../data/live-provider";
import { useCurrentAt } from "../data/use-freshness";
import { useLanguages, useT } from "../language/use-t";
import { SnapshotButton } from "../snapshot/snapshot-button";
import { optInWords } from "../sync/wording";
import { TrafficButton } from "../traffic/traffic-button";
import { useOpenTrafficTest } from "../traffic/traffic-provider";
import { Badge, HealthBadge } from "../ui/badge";
import { Button, LinkButton } from "../ui/button";
import { Guarded } from "../ui/guarded";
import { PageHeader } from "../ui/page-header";
import { useCopy } from "../ui/use-copy";
import type { Task } from "./actions";
import { useDenied } from "./use-denied";

interface Props {
  service: Worded<ServiceReport>;
  canSync: boolean;
  onTask(task: Task): void;
}

export function ServiceHeader({ service, canSync, onTask }: Props) {
  const t = useT();
  const { kind, namespace, name, health, ports, traits, syncing, otherKind } = service;
  const { takenAt, readOnly, problem } = useLive().status;
  const denied = useDenied(service);
  const { language } = useLanguages();
  const currentAt = useCurrentAt();
  const { outcome, copy } = useCopy();
  const testTraffic = useOpenTrafficTest();
  const words = optInWords(lookOf(service));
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
      <HealthBadge health={health} starting={service.starting} />
      {[t.of(lookOf(service).label), ...ports, ...traits, ...(syncing ? [t.of(words.badge)] : [])].map((label) => (
        <Badge key={label}>{label}</Badge>
      ))}
      {otherKind && (
        <Link href={servicePath({ namespace, name, kind: otherKind })} className="text-xs text-link hover:underline">
          {t("See the {kind} of this name", { kind: otherKind })}
        </Link>
      )}
    </>
  );
  return (
    <PageHeader title={title} badges={badges}>
      <Button
        onClick={() => copy(toMarkdown(service, takenAt ?? currentAt(service).toISOString(), language))}
        className="w-40 justify-center"
      >
        {(outcome && t.of(outcome.text)) ?? t("Copy as Markdown")}
      </Button>
      {!takenAt && !problem && <SnapshotButton path={servicePath({ namespace, name }, "/snapshot")} />}
      {service.consumers.length > 0 && <TrafficButton onClick={() => testTraffic([{ kind, namespace, name }])} />}
      {!readOnly && service.form && (
        <Guarded denied={denied.edit} label={t("Edit")}>
          <LinkButton href={servicePath(service, "/edit")}>{t("Edit")}</LinkButton>
        </Guarded>
      )}
      {!readOnly && service.declared && (
        <Guarded denied={denied.delete} label={t("Delete…")}>
          <Button
            danger
            onClick={() =>
              onTask({
                type: "change",
                title: t("Delete {namespace}/{name}", { namespace, name }),
                request: { type: "delete", id: { kind, namespace, name } },
              })
            }
          >
            {t("Delete…")}
          </Button>
        </Guarded>
      )}
      {canSync && syncing && (
        <Guarded denied={denied.sync} label={t.of(words.stop.open)}>
          <Button onClick={() => onTask({ type: "stop" })}>{t.of(words.stop.open)}</Button>
        </Guarded>
      )}
      {canSync && (
        <Guarded denied={denied.sync} label={t.of(words.start.open)}>
          <Button
            primary={!syncing && service.findings.some((each) => isCause(each) && each.syncCanCure)}
            onClick={() => onTask({ type: "sync" })}
          >
            {t.of(words.start.open)}
          </Button>
        </Guarded>
      )}
    </PageHeader>
  );
}
