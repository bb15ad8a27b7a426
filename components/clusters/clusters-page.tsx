"use client";

import Link from "next/link";
import type { ClusterView } from "@/core/report/types";
import { useLive } from "../data/live-provider";
import { useClusters } from "../data/queries";
import { Badge } from "../ui/badge";
import { Card } from "../ui/card";
import { EmptyState } from "../ui/empty-state";
import { PageHeader } from "../ui/page-header";
import { Prose } from "../ui/prose";
import { Cell, Table } from "../ui/table";
import { formatUtc, TimeAgo } from "../ui/time";

const routeOf = ({ route, context }: ClusterView) =>
  ({
    context: context ? `Context ${context}` : "Service account",
    proxy: "Karmada's cluster proxy",
    none: "No route",
    snapshot: "Snapshot",
  })[route];

function Readiness({ cluster: { ready, readyMessage, taints } }: { cluster: ClusterView }) {
  return (
    <>
      {ready === null ? (
        <Badge state="unknown">Unknown</Badge>
      ) : ready ? (
        <Badge state="passed">Ready</Badge>
      ) : (
        <Badge state="failed">Not ready</Badge>
      )}
      {ready === false && <p className="mt-1 text-[13px] text-muted">{readyMessage}</p>}
      {taints.map((taint) => (
        <p key={taint} className="mt-1 text-xs text-muted">
          Taint <code>{taint}</code>
        </p>
      ))}
    </>
  );
}

function Freshness({ cluster: { problem, heardAt, route } }: { cluster: ClusterView }) {
  if (problem?.why === "loading") return <Badge>Loading</Badge>;
  return (
    <>
      <span className="flex flex-wrap items-center gap-2">
        {problem ? (
          <Badge state="unknown">Unknown</Badge>
        ) : (
          route !== "snapshot" && <Badge state="passed">Current</Badge>
        )}
        {heardAt && (
          <span className="text-[13px] text-muted">
            {route === "snapshot" ? (
              formatUtc(heardAt)
            ) : (
              <>
                answered <TimeAgo time={heardAt} />
              </>
            )}
          </span>
        )}
      </span>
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

export function ClustersPage({ initial }: { initial?: ClusterView[] }) {
  const { status } = useLive();
  const { data: clusters = [] } = useClusters(initial);
  return (
    <>
      <PageHeader title="Clusters" />
      <Card>
        {clusters.length > 0 && (
          <Table
            label="Clusters"
            columns={["Cluster", "Mode", "Version", "Readiness", "Reached by", "Data"]}
            rows={clusters}
          >
            {(cluster) => (
              <tr key={`${cluster.role} ${cluster.name}`} className="align-baseline">
                <Cell className="font-semibold">
                  {cluster.role === "member" ? (
                    <Link href={`/clusters/${encodeURIComponent(cluster.name)}`} className="text-link hover:underline">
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
                <Cell className="whitespace-nowrap">{cluster.role === "member" ? cluster.mode : "Control plane"}</Cell>
                <Cell className="tabular-nums">{cluster.version}</Cell>
                <Cell>
                  <Readiness cluster={cluster} />
                </Cell>
                <Cell>{routeOf(cluster)}</Cell>
                <Cell className="w-1/3">
                  <Freshness cluster={cluster} />
                </Cell>
              </tr>
            )}
          </Table>
        )}
        {clusters.length <= 1 && !status.loading && (
          <EmptyState
            title={clusters[0] && !clusters[0].problem ? "No member has joined" : "The members cannot be listed"}
          >
            Members appear here as Karmada registers them.
          </EmptyState>
        )}
      </Card>
    </>
  );
}
