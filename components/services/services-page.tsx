"use client";

import { serviceKey } from "@/core/fleet/service-id";
import type { ServiceSummary } from "@/core/report/views";
import { useLive } from "../data/live-provider";
import { useT } from "../language/use-t";
import { SnapshotButton } from "../snapshot/snapshot-button";
import { LinkButton } from "../ui/button";
import { PageHeader } from "../ui/page-header";
import { Table } from "../ui/table";
import { ServiceList } from "./service-list";
import { ServiceRow } from "./service-row";

export function ServicesPage({ initial }: { initial?: ServiceSummary[] }) {
  const t = useT();
  const { takenAt, readOnly, problem } = useLive().status;
  return (
    <>
      <PageHeader title={t`Services`}>
        {!takenAt && !problem && <SnapshotButton path="/snapshot" />}
        {!readOnly && !problem && <LinkButton href="/create" primary>{t`Create service`}</LinkButton>}
      </PageHeader>
      <ServiceList initial={initial}>
        {(shown) => (
          <Table
            label={t`Services`}
            columns={[t`Health`, t`Service`, t`Providers`, t`Consumers`, t`Usable, at worst`]}
            rows={shown}
          >
            {(service) => <ServiceRow key={serviceKey(service)} service={service} />}
          </Table>
        )}
      </ServiceList>
    </>
  );
}
