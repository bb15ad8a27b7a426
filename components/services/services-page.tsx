"use client";

import { useSearchParams } from "next/navigation";
import { serviceKey } from "@/core/fleet/service-id";
import type { ServiceSummary } from "@/core/report/types";
import { failureIn } from "../data/api";
import { useLive } from "../data/live-provider";
import { useServices } from "../data/queries";
import { setUrlState } from "../data/use-url-state";
import { SnapshotButton } from "../snapshot/snapshot-button";
import { Button, LinkButton } from "../ui/button";
import { Card } from "../ui/card";
import { EmptyState, Loading } from "../ui/empty-state";
import { FailureNotice } from "../ui/notice";
import { PageHeader } from "../ui/page-header";
import { Table } from "../ui/table";
import { matches } from "./filter";
import { FilterBar } from "./filter-bar";
import { ServiceRow } from "./service-row";

function NoServices() {
  const { status } = useLive();
  if (status.problem)
    return (
      <EmptyState title="The services cannot be listed">
        They appear here as soon as the control plane can be read.
      </EmptyState>
    );
  if (status.loading) return <Loading>Reading {status.controlPlane}</Loading>;
  return (
    <EmptyState
      title="No multi-cluster services"
      action={
        !status.readOnly && (
          <LinkButton href="/create" primary>
            Create the first
          </LinkButton>
        )
      }
    >
      {status.controlPlane} has no MultiClusterService, ServiceExport or ServiceImport.
    </EmptyState>
  );
}

export function ServicesPage({ initial }: { initial?: ServiceSummary[] }) {
  const { status, disconnected } = useLive();
  const { data: services = [], error } = useServices(initial);
  const parameters = useSearchParams();
  const [q = "", namespace = "", cluster = "", health] = ["q", "namespace", "cluster", "health"].map(
    (key) => parameters.get(key) ?? "",
  );
  const matching = services.filter((service) => matches(service, { q, namespace, cluster }));
  const shown = matching.filter((service) => !health || service.health === health);
  return (
    <>
      <PageHeader title="Services">
        {services.length > 0 && !status.takenAt && <SnapshotButton path="/snapshot" />}
        {!status.readOnly && !status.problem && (
          <LinkButton href="/create" primary>
            Create service
          </LinkButton>
        )}
      </PageHeader>
      {error && !status.problem && !disconnected && <FailureNotice failure={failureIn(error)} />}
      {services.length > 0 && <FilterBar all={services} matching={matching} />}
      <Card className="overflow-hidden">
        {services.length === 0 ? (
          <NoServices />
        ) : shown.length === 0 ? (
          <EmptyState
            title="No service matches"
            action={
              <Button onClick={() => setUrlState({ q: "", namespace: "", cluster: "", health: "" })}>
                Clear the filters
              </Button>
            }
          />
        ) : (
          <Table
            label="Services"
            columns={["Health", "Service", "Providers", "Consumers", "Usable, at worst"]}
            rows={shown}
          >
            {(service) => <ServiceRow key={serviceKey(service)} service={service} />}
          </Table>
        )}
      </Card>
    </>
  );
}
