import { useMutation } from "@tanstack/react-query";
import { useSearchParams } from "next/navigation";
import { MAX_BATCH } from "@/core/change/batch-limit";
import { useOpenBatch } from "../batch/batch-provider";
import type { Choice } from "../batch/choices";
import { failureIn } from "../data/api";
import { useT } from "../language/use-t";
import { Button } from "../ui/button";
import { FailureNotice } from "../ui/notice";
import { filtersFrom } from "./paging";
import type { Selected } from "./use-selected";
import { fetchListing, type Listing } from "./use-service-page";

const LINK = "min-h-6 text-link hover:underline";

/** What can be done to the ticked rows. It stays in view while the list scrolls. */
export function SelectionBar({ selected, listing }: { selected: Selected; listing?: Listing }) {
  const t = useT();
  const open = useOpenBatch();
  const parameters = useSearchParams();
  const selectAll = useMutation({
    mutationFn: () => fetchListing({ ...filtersFrom(Object.fromEntries(parameters), MAX_BATCH), offset: 0 }),
    onSuccess: ({ services }) => selected.set(services, true),
  });
  const { ids, tooMany } = selected;
  if (ids.length === 0) return null;
  const { services = [], total = 0 } = listing ?? {};
  const unseen = ids.length - services.filter(selected.has).length;
  const action = (label: string, choice: Choice) => (
    <Button disabled={tooMany} onClick={() => open({ ids, choice })}>
      {label}
    </Button>
  );
  return (
    <section
      aria-label={t("Selected services")}
      className="sticky bottom-3 z-10 flex flex-wrap items-center gap-2 rounded-xl border border-link bg-card px-4 py-2.5 shadow-xl"
    >
      <p className="mr-auto flex flex-wrap items-center gap-x-3">
        <span className="font-semibold">{t("{count} selected", { count: ids.length })}</span>
        {unseen > 0 && <span className="text-muted">{t("{count} of them not shown here", { count: unseen })}</span>}
        {tooMany && (
          <span className="text-bad">{t("At most {count} can be changed at once.", { count: MAX_BATCH })}</span>
        )}
        {(!services.every(selected.has) || (total > services.length && ids.length < Math.min(total, MAX_BATCH))) && (
          <button type="button" className={LINK} onClick={() => selectAll.mutate()}>
            {total > MAX_BATCH
              ? t("Select the first {count}", { count: MAX_BATCH })
              : t("Select all {count}", { count: total })}
          </button>
        )}
        <button type="button" className={LINK} onClick={() => selected.set(ids, false)}>
          {t("Clear")}
        </button>
      </p>
      {action(t("Add a cluster…"), "add-consumers")}
      {action(t("Remove a cluster…"), "remove-consumers")}
      {action(t("Repair…"), "repair")}
      {action(t("Stop syncing…"), "stop")}
      {action(t("Sync…"), "sync")}
      {selectAll.error && <FailureNotice failure={failureIn(selectAll.error)} />}
    </section>
  );
}
