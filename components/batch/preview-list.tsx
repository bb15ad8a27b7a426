import { sortBy } from "es-toolkit";
import type { Planned } from "@/core/change/batch";
import { serviceKey } from "@/core/fleet/service-id";
import { warningKeys } from "@/core/form/proposal";
import { Checks } from "../change/checks";
import { Operations } from "../change/operations";
import { useT } from "../language/use-t";
import { PreviewView } from "../sync/preview-view";
import { Tick } from "../ui/tick";
import { ServiceTitle } from "./service-title";
import { SkippedList } from "./skipped-list";
import type { BatchState } from "./use-batch";

/** With no more services than this, every diff is open. */
const FEW = 3;

function Item({ item, batch, open }: { item: Planned; batch: BatchState; open: boolean }) {
  const t = useT();
  const { id, effects, checks, operations, plan } = item;
  const ticked = batch.tickedFor(item);
  const tick = (key: string, on: boolean) =>
    batch.setTicked([item], () => (on ? [...ticked, key] : ticked.filter((each) => each !== key)));
  const written = plan?.clusters.filter(({ changes }) => changes.length > 0) ?? [];
  const denied = plan?.clusters.flatMap((cluster) => cluster.denied) ?? [];
  return (
    <li className="px-3.5 py-2.5 wrap-anywhere">
      <details open={open || denied.length > 0}>
        <summary>
          <ServiceTitle id={id} />{" "}
          <span className="ml-1 text-[13px] text-muted">
            {effects.join(" ")}
            {plan &&
              t("{changes, plural, =0 {No change} one {# change} other {# changes}} in the members now.", {
                changes: written.flatMap(({ changes }) => changes).length,
              })}
          </span>
        </summary>
        <div className="mt-2 flex flex-col gap-2.5">
          {operations.length > 0 && <Operations operations={operations} />}
          {plan && <PreviewView preview={plan} />}
          <Checks checks={checks.filter(({ severity }) => severity === "info")} change={{ ticked, tick }} />
        </div>
      </details>
      <Checks checks={checks.filter(({ severity }) => severity !== "info")} change={{ ticked, tick }} />
    </li>
  );
}

/** Each service's diff and warnings, with those that need a decision first. A `sample` diff is open. */
export function PreviewList({ batch, sample }: { batch: BatchState; sample: boolean }) {
  const t = useT();
  const { planned, skipped, ready } = batch;
  const warned = planned.filter((item) => warningKeys(item.checks).length > 0);
  return (
    <>
      <SkippedList skipped={skipped} />
      {planned.length > 0 && (
        <section aria-label={t("To change")} className="flex flex-col gap-1.5">
          <div className="flex flex-wrap items-center justify-between gap-x-4">
            <h3 className="font-semibold">{t("{count} to change", { count: planned.length })}</h3>
            {warned.length > 1 && (
              <Tick
                checked={ready.length === planned.length}
                onChange={(on) => batch.setTicked(warned, (item) => (on ? warningKeys(item.checks) : []))}
              >
                {t("Accept the warnings of all {count}", { count: warned.length })}
              </Tick>
            )}
          </div>
          {ready.length < planned.length && (
            <p className="text-[13px] text-muted">{t("A service is left out until its warnings are accepted.")}</p>
          )}
          <ul className="divide-y divide-line rounded-xl border border-line">
            {sortBy(planned, [(item) => Number(!warned.includes(item))]).map((item, index) => (
              <Item
                key={serviceKey(item.id)}
                item={item}
                batch={batch}
                open={sample && (index === 0 || planned.length <= FEW)}
              />
            ))}
          </ul>
        </section>
      )}
    </>
  );
}
