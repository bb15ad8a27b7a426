import type { ReactNode } from "react";
import type { ListedService } from "@/core/api/list";
import type { Worded } from "@/core/language/text";
import { failureIn } from "../data/api";
import { useLive } from "../data/live-provider";
import { useT } from "../language/use-t";
import { LinkButton } from "../ui/button";
import { Card } from "../ui/card";
import { EmptyState, Loading } from "../ui/empty-state";
import { FailureNotice } from "../ui/notice";
import { Pager } from "../ui/pager";
import { FilterBar } from "./filter-bar";
import { NothingListed } from "./nothing-listed";
import { type Listing, useServicePage } from "./use-service-page";

/** A phone has no room for columns. Each row lays out its own cells there, and names what the headings would. */
const STACKED_ON_PHONE =
  "max-md:[&_table]:block max-md:[&_tbody]:block max-md:[&_thead]:hidden max-md:[&_tr:first-child]:border-t-0";

function NoServices({ loading }: { loading: boolean }) {
  const t = useT();
  const { status, viewer } = useLive();
  if (status.problem)
    return (
      <EmptyState title={t("The services cannot be listed")}>
        {t("They appear here as soon as the control plane can be read.")}
      </EmptyState>
    );
  if (status.loading || loading) return <Loading>{t("Reading {name}", { name: status.controlPlane })}</Loading>;
  return (
    <EmptyState
      title={t("No multi-cluster services")}
      action={
        !status.readOnly &&
        !viewer.denied.create && (
          <LinkButton href="/create" primary>
            {t("Create the first")}
          </LinkButton>
        )
      }
    >
      {viewer.name
        ? t("There are none in the namespaces where you may list multiclusterservices or serviceimports.")
        : t("{controlPlane} has no MultiClusterService, ServiceExport or ServiceImport.", {
            controlPlane: status.controlPlane,
          })}
    </EmptyState>
  );
}

/** The filters, the pager and the loading, empty and error states of a list of services. `children` draws the rows. */
export function ServiceList({
  initial,
  size,
  below,
  children,
}: {
  initial?: Listing;
  size: number;
  /** Stands under the list, whatever its state. */
  below?(listing: Listing | undefined): ReactNode;
  children(shown: Worded<ListedService>[], listing: Listing): ReactNode;
}) {
  const { status, disconnected } = useLive();
  const { listing, offset, error } = useServicePage(initial, size);
  const any = listing && listing.namespaces.length > 0;
  return (
    <>
      {error && !status.problem && !disconnected && <FailureNotice failure={failureIn(error)} />}
      {any && <FilterBar listing={listing} />}
      <Card className="overflow-hidden">
        {!any ? (
          <NoServices loading={listing ? listing.loading : !error} />
        ) : listing.services.length > 0 ? (
          <div className={STACKED_ON_PHONE}>{children(listing.services, listing)}</div>
        ) : (
          <NothingListed listing={listing} size={size} />
        )}
        {any && listing.services.length > 0 && <Pager offset={offset} size={size} total={listing.total} />}
      </Card>
      {below?.(listing)}
    </>
  );
}
