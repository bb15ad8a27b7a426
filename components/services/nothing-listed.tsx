import { setUrlState, useUrlState } from "../data/use-url-state";
import { useT } from "../language/use-t";
import { Button } from "../ui/button";
import { EmptyState } from "../ui/empty-state";
import { NoMatchText } from "./match-note";
import type { Listing } from "./use-service-page";

/** There are services, but none on the page that the URL asks for. */
export function NothingListed({ listing, size }: { listing: Listing; size: number }) {
  const t = useT();
  const [[cluster], [namespace]] = [useUrlState("cluster"), useUrlState("namespace")];
  const { total, clusters, namespaces, noMatch } = listing;
  if (total > 0)
    return (
      <EmptyState
        title={t("There is no such page")}
        action={<Button onClick={() => setUrlState({ page: "" })}>{t("Go to the first page")}</Button>}
      >
        {t("The list has {count, plural, one {# page} other {# pages}}.", { count: Math.ceil(total / size) })}
      </EmptyState>
    );
  return (
    <EmptyState
      title={t("No service matches")}
      action={
        <Button onClick={() => setUrlState({ q: "", namespace: "", cluster: "", health: "", page: "" })}>
          {t("Clear the filters")}
        </Button>
      }
    >
      {cluster && !clusters.includes(cluster)
        ? t("No service has a cluster named {cluster}.", { cluster })
        : namespace && !namespaces.includes(namespace)
          ? t("No service is in a namespace named {namespace}.", { namespace })
          : noMatch && <NoMatchText {...noMatch} />}
    </EmptyState>
  );
}
