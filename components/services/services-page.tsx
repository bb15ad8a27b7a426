"use client";

import clsx from "clsx";
import type { ReactNode } from "react";
import { type ServiceId, serviceKey } from "@/core/fleet/service-id";
import { useLive } from "../data/live-provider";
import { useT } from "../language/use-t";
import { SnapshotButton } from "../snapshot/snapshot-button";
import { LinkButton } from "../ui/button";
import { CHECKBOX } from "../ui/field";
import { Guarded } from "../ui/guarded";
import { PageHeader } from "../ui/page-header";
import { Table } from "../ui/table";
import { PAGE_SIZES } from "./paging";
import { SelectionBar } from "./selection-bar";
import { ServiceList } from "./service-list";
import { ServiceRow } from "./service-row";
import { useSelected } from "./use-selected";
import type { Listing } from "./use-service-page";

export function ServicesPage({ initial, problems }: { initial?: Listing; problems: ReactNode }) {
  const t = useT();
  const {
    status: { takenAt, readOnly, problem },
    viewer,
  } = useLive();
  const selected = useSelected();
  const selects = !readOnly && !problem;
  const selectPage = (shown: ServiceId[]) => (
    <input
      type="checkbox"
      aria-label={t("Select all on this page")}
      className={clsx(CHECKBOX, "mr-3 align-middle")}
      checked={shown.every(selected.has)}
      onChange={({ target }) => selected.set(shown, target.checked)}
    />
  );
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
      <ServiceList
        initial={initial}
        size={PAGE_SIZES.services}
        below={(listing) => selects && <SelectionBar selected={selected} listing={listing} />}
      >
        {(shown) => (
          <Table
            label={t("Services")}
            columns={[t("Health"), t("Service"), t("Providers"), t("Consumers"), t("Live, at worst")]}
            corner={selects && selectPage(shown)}
            rows={shown}
          >
            {(service) => (
              <ServiceRow
                key={serviceKey(service)}
                service={service}
                selected={selected.has(service)}
                onSelect={selects ? selected.set : undefined}
              />
            )}
          </Table>
        )}
      </ServiceList>
    </>
  );
}
