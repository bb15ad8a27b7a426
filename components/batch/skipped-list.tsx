import { sortBy } from "es-toolkit";
import { serviceKey } from "@/core/fleet/service-id";
import { groupBy } from "@/core/util/collections";
import { useT } from "../language/use-t";
import { Sign } from "../ui/sign";
import { ServiceTitle } from "./service-title";
import type { Skipped } from "./use-batch";

/** Each reason once, with its services. Refusals come before the services that need no change. */
export function SkippedList({ skipped }: { skipped: Skipped[] }) {
  const t = useT();
  if (skipped.length === 0) return null;
  const groups = groupBy(sortBy(skipped, [({ needless }) => Number(needless)]), (item) => item.skipped);
  return (
    <section aria-label={t("Skipped")} className="flex flex-col gap-1.5">
      <h3 className="font-semibold">{t("{count} skipped", { count: skipped.length })}</h3>
      <ul className="divide-y divide-line rounded-xl border border-line">
        {[...groups].map(([reason, items]) => (
          <li key={reason} className="flex gap-2 px-3.5 py-2.5 wrap-anywhere">
            <Sign state={items[0].needless ? "waiting" : "warning"} silent className="mt-0.75" />
            <div>
              <p>{reason}</p>
              <p className="flex flex-wrap gap-x-4 text-[13px]">
                {items.map(({ id }) => (
                  <ServiceTitle key={serviceKey(id)} id={id} />
                ))}
              </p>
            </div>
          </li>
        ))}
      </ul>
    </section>
  );
}
