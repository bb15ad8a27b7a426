"use client";

import type { ClusterProblem } from "@/core/api/types";
import { serviceKey } from "@/core/fleet/service-id";
import type { Worded } from "@/core/language/text";
import { isDown } from "@/core/report/cluster-verdict";
import { failureIn } from "../data/api";
import { useLive } from "../data/live-provider";
import { useCluster, useDrains } from "../data/queries";
import { DrainButton } from "../drain/drain-button";
import { DrainedBadge } from "../drain/drained-badge";
import { useT } from "../language/use-t";
import { ServiceLink } from "../services/service-link";
import { WhatIf } from "../topology/what-if";
import { Badge } from "../ui/badge";
import { LinkButton } from "../ui/button";
import { Card } from "../ui/card";
import { EmptyState, Loading } from "../ui/empty-state";
import { Notice } from "../ui/notice";
import { PageHeader } from "../ui/page-header";
import { Prose } from "../ui/prose";
import { Sign } from "../ui/sign";
import { ReadAgo } from "../ui/time";
import { STATE_OF_SEVERITY } from "../ui/tone";
import { ClusterServices } from "./cluster-services";
import { ContextChooser } from "./context-chooser";
import { ReadyBadge } from "./ready-badge";
import { UnreadBadge } from "./unread-badge";

const OPEN_UP_TO = 3;

function Cause({
  problem: { title, code, cluster, severity, fix, services },
  here,
  consumed,
}: {
  problem: Worded<ClusterProblem>;
  here: string;
  /** The keys of the services that this cluster consumes. */
  consumed: Set<string>;
}) {
  const t = useT();
  return (
    <li className="flex gap-2.5 p-4 wrap-anywhere">
      <Sign state={STATE_OF_SEVERITY[severity]} className="mt-0.75" />
      <div className="min-w-0">
        <p>
          <span className="font-semibold">
            {cluster && cluster !== here ? t("{title}, in {cluster}", { title, cluster }) : title}
          </span>{" "}
          <code className="text-xs text-muted">{code}</code>
        </p>
        <p className="text-[13px] text-muted">
          <Prose text={fix} />
        </p>
        <details open={services.length <= OPEN_UP_TO} className="mt-1 text-[13px]">
          <summary className="text-link">
            {t("{count, plural, one {# service} other {# services}}", { count: services.length })}
          </summary>
          <ul>
            {services.map((service) => (
              <li key={serviceKey(service)}>
                <ServiceLink
                  id={service}
                  consumer={consumed.has(serviceKey(service)) ? here : undefined}
                  className="mr-2"
                />
                {service.summary}
              </li>
            ))}
          </ul>
        </details>
      </div>
    </li>
  );
}

export function ClusterPage({ name }: { name: string }) {
  const t = useT();
  const { data, error } = useCluster(name);
  const drain = useDrains().find(({ cluster }) => cluster === name);
  const { plainHub } = useLive().status;
  if (!data)
    return error ? (
      <EmptyState
        title={t.of(failureIn(error).message)}
        action={<LinkButton href="/clusters">{t("All clusters")}</LinkButton>}
      >
        {t.of(failureIn(error).nextStep)}
      </EmptyState>
    ) : (
      <Loading>{t("Reading {name}", { name })}</Loading>
    );
  const { cluster, verdict, scope, provides, consumes, problems } = data;
  const badges = (
    <>
      <ReadyBadge cluster={cluster} />
      <UnreadBadge cluster={cluster} />
      <DrainedBadge cluster={name} />
      {[cluster.mode, cluster.version, ...cluster.taints].filter(Boolean).map((label) => (
        <Badge key={label}>{label}</Badge>
      ))}
    </>
  );
  const consumed = new Set(consumes.map(serviceKey));
  const none = scope ? t("None of the services seen.") : t("Nothing.");
  return (
    <>
      <PageHeader title={name} badges={badges}>
        {!plainHub && (provides.length > 0 || Boolean(drain?.inUse)) && (
          <DrainButton change={{ type: "drain", cluster: name }} primary={isDown(cluster)} className="max-w-[80vw]" />
        )}
        {drain && <DrainButton change={{ type: "restore", cluster: name }} className="max-w-[80vw]" />}
      </PageHeader>
      <Notice state={verdict.state} className="text-[15px]" title={verdict.headline}>
        {verdict.since !== undefined && (
          <>
            <ReadAgo at={verdict.since} />{" "}
          </>
        )}
        <Prose text={verdict.reason} />
      </Notice>
      <ContextChooser cluster={name} className="self-start" />
      {problems.length > 0 && (
        <Card>
          <ul aria-label={t("Causes")} className="divide-y divide-line">
            {problems.map((problem) => (
              <Cause key={`${problem.code} ${problem.cluster}`} problem={problem} here={name} consumed={consumed} />
            ))}
          </ul>
        </Card>
      )}
      <div className="grid grid-cols-1 items-start gap-3.5 lg:grid-cols-2">
        <ClusterServices title={t("Consumes")} side="consumers" services={consumes} here={name} none={none} />
        <ClusterServices title={t("Provides")} side="providers" services={provides} here={name} none={none} />
      </div>
      <Card>
        <WhatIf cluster={name} />
      </Card>
    </>
  );
}
