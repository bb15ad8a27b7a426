"use client";

import { serviceKey } from "@/core/fleet/service-id";
import type { Text } from "@/core/language/text";
import { count, ratio } from "@/core/language/words";
import type { ClusterProblem, ServiceSummary } from "@/core/report/views";
import { failureIn } from "../data/api";
import { useCluster } from "../data/queries";
import { useT } from "../language/use-t";
import { ServiceLink } from "../services/service-link";
import { Badge, HealthBadge } from "../ui/badge";
import { LinkButton } from "../ui/button";
import { Card } from "../ui/card";
import { EmptyState, Loading } from "../ui/empty-state";
import { Notice } from "../ui/notice";
import { PageHeader } from "../ui/page-header";
import { Prose } from "../ui/prose";
import { Sign } from "../ui/sign";
import { Cell, Table } from "../ui/table";
import { STATE_OF_SEVERITY } from "../ui/tone";

const OPEN_UP_TO = 3;

function Problem({
  problem: { title, code, cluster, severity, fix, services },
  here,
}: {
  problem: ClusterProblem;
  here: string;
}) {
  const t = useT();
  return (
    <li className="flex gap-2.5 p-4 wrap-anywhere">
      <Sign state={STATE_OF_SEVERITY[severity]} className="mt-0.75" />
      <div className="min-w-0">
        <p>
          <span className="font-semibold">
            {title}
            {cluster && cluster !== here && t`, in ${cluster}`}
          </span>{" "}
          <code className="text-xs text-muted">{code}</code>
        </p>
        <p className="text-[13px] text-muted">
          <Prose text={fix} />
        </p>
        <details open={services.length <= OPEN_UP_TO} className="mt-1 text-[13px]">
          <summary className="min-h-6 text-link">{t(count(services.length, "service"))}</summary>
          <ul>
            {services.map((service) => (
              <li key={serviceKey(service)}>
                <ServiceLink id={service} consumer={here} className="mr-2" />
                {service.summary}
              </li>
            ))}
          </ul>
        </details>
      </div>
    </li>
  );
}

function Services({
  title,
  column,
  services,
  here,
  figure,
}: {
  title: string;
  column: string;
  services: ServiceSummary[];
  here: string;
  figure(service: ServiceSummary): Text;
}) {
  const t = useT();
  return (
    <Card aria-label={title}>
      <h2 className="px-4 pt-3.5 text-base font-semibold">
        {title} <span className="text-sm font-normal text-muted">{services.length}</span>
      </h2>
      {services.length === 0 ? (
        <p className="p-4 text-muted">{t`Nothing.`}</p>
      ) : (
        <Table label={title} columns={[t`Service`, t`Health`, column]} rows={services}>
          {(service) => (
            <tr key={serviceKey(service)}>
              <Cell>
                <ServiceLink id={service} consumer={here} />
              </Cell>
              <Cell>
                <HealthBadge health={service.health} />
              </Cell>
              <Cell className="whitespace-nowrap tabular-nums">{t(figure(service))}</Cell>
            </tr>
          )}
        </Table>
      )}
    </Card>
  );
}

export function ClusterPage({ name }: { name: string }) {
  const t = useT();
  const { data, error } = useCluster(name);
  if (!data)
    return error ? (
      <EmptyState
        title={t(failureIn(error).message)}
        action={<LinkButton href="/clusters">{t`All clusters`}</LinkButton>}
      />
    ) : (
      <Loading>{t`Reading ${name}`}</Loading>
    );
  const {
    cluster: { mode, version, ready, taints },
    provides,
    consumes,
    problems,
  } = data;
  const troubled = new Set(problems.flatMap(({ services }) => services.map(serviceKey))).size;
  const own = <T extends { cluster: string }>(all: T[]) => all.find(({ cluster }) => cluster === name);
  const badges = (
    <>
      {ready !== null && <Badge state={ready ? "passed" : "failed"}>{ready ? t`Ready` : t`Not ready`}</Badge>}
      {[mode, version, ...taints].filter(Boolean).map((label) => (
        <Badge key={label}>{label}</Badge>
      ))}
    </>
  );
  return (
    <>
      <PageHeader title={name} badges={badges} />
      {problems[0] ? (
        <Notice
          state={STATE_OF_SEVERITY[problems[0].severity]}
          className="text-[15px]"
          title={
            problems.length === 1
              ? t`1 cause touches ${count(troubled, "service")} here.`
              : t`${problems.length} causes touch ${count(troubled, "service")} here.`
          }
        />
      ) : (
        <Notice state="passed" className="text-[15px]" title={t`${name} lacks nothing.`} />
      )}
      {problems.length > 0 && (
        <Card>
          <ul aria-label={t`Causes`} className="divide-y divide-line">
            {problems.map((problem) => (
              <Problem key={`${problem.code} ${problem.cluster}`} problem={problem} here={name} />
            ))}
          </ul>
        </Card>
      )}
      <div className="grid grid-cols-1 items-start gap-3.5 lg:grid-cols-2">
        <Services
          title={t`Consumes`}
          column={t`Usable`}
          services={consumes}
          here={name}
          figure={({ consumers }) => ratio(own(consumers)?.usable ?? null, own(consumers)?.expected ?? null)}
        />
        <Services
          title={t`Provides`}
          column={t`Ready`}
          services={provides}
          here={name}
          figure={({ providers }) => String(own(providers)?.ready ?? "?")}
        />
      </div>
    </>
  );
}
