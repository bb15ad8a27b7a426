"use client";

import type { ReactNode } from "react";
import { serviceKey } from "@/core/fleet/service-id";
import { useLive } from "../data/live-provider";
import { useT } from "../language/use-t";
import { SnapshotButton } from "../snapshot/snapshot-button";
import { LinkButton } from "../ui/button";
import { Guarded } from "../ui/guarded";
import { PageHeader } from "../ui/page-header";
import { Table } from "../ui/table";
import { PAGE_SIZES } from "./paging";
import { ServiceList } from "./service-list";
import { ServiceRow } from "./service-row";
import type { Listing } from "./use-service-page";

export function ServicesPage({ initial, problems }: { initial?: Listing; problems: ReactNode }) {
  const t = useT();
  const {
    status: { takenAt, readOnly, problem },
    viewer,
  } = useLive();
  return (
    <>
      <PageHeader title={t("Services")}>
        {!takenAt && !problem && <SnapshotButton path="/snapshot" />}
        {!readOnly && !problem && (
          <Guarded denied={viewer.denied.create} label={t("Create service")}>
            <LinkButton href="/create" primary>
              {t("Create service")}
            </LinkButton>
          </Guarded>
        )}
      </PageHeader>
      {problems}
      <ServiceList initial={initial} size={PAGE_SIZES.services}>
        {(shown) => (
          <Table
            label={t("Services")}
            columns={[t("Health"), t("Service"), t("Providers"), t("Consumers"), t("Live, at worst")]}
            rows={shown}
          >
            {(service) => <ServiceRow key={serviceKey(service)} service={service} />}
          </Table>
        )}
      </ServiceList>
    </>
  );
}
