import type { ReactNode } from "react";
import type { ServiceSummary } from "@/core/report/views";
import { failureIn } from "../data/api";
import { useLive } from "../data/live-provider";
import { setUrlState } from "../data/use-url-state";
import { useT } from "../language/use-t";
import { Button, LinkButton } from "../ui/button";
import { Card } from "../ui/card";
import { EmptyState, Loading } from "../ui/empty-state";
import { FailureNotice } from "../ui/notice";
import { FilterBar } from "./filter-bar";
import { useFilteredServices } from "./use-filtered-services";

function NoServices() {
  const t = useT();
  const { status } = useLive();
  if (status.problem)
    return (
      <EmptyState
        title={t`The services cannot be listed`}
      >{t`They appear here as soon as the control plane can be read.`}</EmptyState>
    );
  if (status.loading) return <Loading>{t`Reading ${status.controlPlane}`}</Loading>;
  return (
    <EmptyState
      title={t`No multi-cluster services`}
      action={!status.readOnly && <LinkButton href="/create" primary>{t`Create the first`}</LinkButton>}
    >{t`${status.controlPlane} has no MultiClusterService, ServiceExport or ServiceImport.`}</EmptyState>
  );
}

/** The filters, and every state of a list of services but the full one, which `children` draws. */
export function ServiceList({
  initial,
  children,
}: {
  initial?: ServiceSummary[];
  children(shown: ServiceSummary[]): ReactNode;
}) {
  const t = useT();
  const { status, disconnected } = useLive();
  const { services, matching, shown, error } = useFilteredServices(initial);
  return (
    <>
      {error && !status.problem && !disconnected && <FailureNotice failure={failureIn(error)} />}
      {services.length > 0 && <FilterBar all={services} matching={matching} />}
      <Card className="overflow-hidden">
        {services.length === 0 ? (
          <NoServices />
        ) : shown.length > 0 ? (
          children(shown)
        ) : (
          <EmptyState
            title={t`No service matches`}
            action={
              <Button
                onClick={() => setUrlState({ q: "", namespace: "", cluster: "", health: "" })}
              >{t`Clear the filters`}</Button>
            }
          />
        )}
      </Card>
    </>
  );
}
