"use client";

import clsx from "clsx";
import Link from "next/link";
import type { ClusterView } from "@/core/api/types";
import { clusterPath } from "@/core/fleet/cluster-path";
import { msg, type Worded } from "@/core/language/text";
import { isDown } from "@/core/report/cluster-verdict";
import { utcTime } from "@/core/util/time";
import { failureIn } from "../data/api";
import { useLive } from "../data/live-provider";
import { useClusters } from "../data/queries";
import { usePageStaleness } from "../data/use-freshness";
import { DrainedBadge } from "../drain/drained-badge";
import { useT } from "../language/use-t";
import { Badge } from "../ui/badge";
import { Card } from "../ui/card";
import { EmptyState, Loading } from "../ui/empty-state";
import { PageHeader } from "../ui/page-header";
import { Prose } from "../ui/prose";
import { Cell, Table } from "../ui/table";
import { ReadAgo, TimeAgo } from "../ui/time";
import { ContextChoice } from "./context-chooser";
import { ReadyBadge } from "./ready-badge";
import { UnreadBadge } from "./unread-badge";

const routeOf = ({ route, context }: Worded<ClusterView>) =>
  ({
    context: context ? msg("Context {context}", { context }) : msg("Service account"),
    proxy: msg("Karmada's cluster proxy"),
    none: msg("No route"),
    snapshot: msg("Snapshot"),
  })[route];

function Readiness({ cluster }: { cluster: Worded<ClusterView> }) {
  const { ready, readyMessage, taints } = cluster;
  const t = useT();
  return (
    <>
      <span className="inline-flex flex-wrap gap-1.5">
        <ReadyBadge cluster={cluster} />
        {cluster.role === "member" && <DrainedBadge cluster={cluster.name} />}
      </span>
      {ready === false && <p className="mt-1 text-[13px] text-muted">{readyMessage}</p>}
      {taints.map((taint) => (
        <p key={taint} className="mt-1 text-xs text-muted">
          {t("Taint")} <code>{taint}</code>
        </p>
      ))}
    </>
  );
}

function DataAge({ cluster, stale }: { cluster: Worded<ClusterView>; stale: boolean }) {
  const t = useT();
  const { problem, hidden, heardAt, route } = cluster;
  if (problem?.why === "loading") return <UnreadBadge cluster={cluster} />;
  return (
    <>
      <span className="flex flex-wrap items-center gap-2">
        {problem || hidden ? (
          <UnreadBadge cluster={cluster} />
        ) : (
          route !== "snapshot" && !stale && <Badge state="passed">{t("Current")}</Badge>
        )}
        <span className="text-[13px] text-muted">
          {problem?.since !== undefined ? (
            <ReadAgo at={problem.since} />
          ) : (
            heardAt &&
            (route === "snapshot" ? (
              utcTime(heardAt)
            ) : (
              <TimeAgo time={heardAt} wording={(age) => t("answered {age}", { age })} />
            ))
          )}
        </span>
      </span>
      {hidden && <p className="mt-1 text-[13px] wrap-anywhere">{hidden}</p>}
      {problem && (
        <p className="mt-1 text-[13px] wrap-anywhere">
          {problem.message}{" "}
          <span className="text-muted">
            <Prose text={problem.nextStep ?? ""} />
          </span>
        </p>
      )}
    </>
  );
}

/** The control plane comes first, then the members that are down, then those that are not read for another reason. */
function urgencyOf(cluster: Worded<ClusterView>): number {
  const { role, problem, hidden } = cluster;
  if (role === "control-plane") return 3;
  return isDown(cluster) ? 2 : Number(Boolean(hidden || (problem && problem.why !== "loading")));
}

export function ClustersPage({ initial }: { initial?: Worded<ClusterView>[] }) {
  const t = useT();
  const { status } = useLive();
  const { data, error } = useClusters(initial);
  const stale = usePageStaleness() !== undefined;
  if (!data)
    return error ? (
      <EmptyState title={t.of(failureIn(error).message)}>{t.of(failureIn(error).nextStep)}</EmptyState>
    ) : (
      <Loading>{t("Reading the clusters")}</Loading>
    );
  const clusters = data.toSorted((a, b) => urgencyOf(b) - urgencyOf(a));
  return (
    <>
      <PageHeader title={t("Clusters")} />
      <Card>
        {clusters.length > 0 && (
          <Table
            stacks
            label={t("Clusters")}
            columns={[t("Cluster"), t("Mode"), t("Version"), t("Readiness"), t("Reached by"), t("Data")]}
            rows={clusters}
          >
            {(cluster) => (
              <tr
                key={`${cluster.role} ${cluster.name}`}
                className={clsx("align-baseline", isDown(cluster) && "bg-bad-soft/50")}
              >
                <Cell className="font-semibold max-md:wrap-anywhere">
                  {cluster.role === "member" ? (
                    <Link href={clusterPath(cluster.name)} className="text-link hover:underline">
                      {cluster.name}
                    </Link>
                  ) : (
                    cluster.name
                  )}
                  {cluster.networks.map((network) => (
                    <p key={network} className="text-xs font-normal text-muted">
                      {network}
                    </p>
                  ))}
                </Cell>
                <Cell className="whitespace-nowrap max-md:text-muted">
                  {cluster.role === "member" ? cluster.mode : t("Control plane")}
                </Cell>
                <Cell className="tabular-nums max-md:mr-auto max-md:text-muted">{cluster.version}</Cell>
                <Cell>
                  <Readiness cluster={cluster} />
                </Cell>
                <Cell
                  label={t("Reached by")}
                  className="wrap-break-word max-md:order-last max-md:w-full max-md:text-[13px] md:max-w-80"
                >
                  {t.of(routeOf(cluster))}
                  <ContextChoice cluster={cluster} className="mt-1.5" />
                </Cell>
                <Cell className="w-full md:w-1/3">
                  <DataAge cluster={cluster} stale={stale} />
                </Cell>
              </tr>
            )}
          </Table>
        )}
        {clusters.length <= 1 && !status.loading && (
          <EmptyState
            title={clusters[0] && !clusters[0].problem ? t("No member has joined") : t("The members cannot be listed")}
          >
            {t("Members appear here as Karmada registers them.")}
          </EmptyState>
        )}
      </Card>
    </>
  );
}
