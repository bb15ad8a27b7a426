import clsx from "clsx";
import type { ClusterTotal } from "@/core/api/list";
import type { Worded } from "@/core/language/text";
import { useT } from "../language/use-t";
import type { Listing } from "../services/use-service-page";
import { Sign } from "../ui/sign";
import { TEXT } from "../ui/tone";
import { ClusterHeading } from "./cluster-heading";

/** The sums over all pages. On a phone it also stands in for the headings of the columns. */
export function TotalsRow({ listing, columns }: { listing: Listing; columns: Worded<ClusterTotal>[] }) {
  const t = useT();
  const { total: count, scope, loading } = listing;
  return (
    <tr className="bg-page *:px-4 *:py-2.5 *:align-top max-md:block max-md:max-h-[75vh] max-md:overflow-y-auto max-md:*:block max-md:*:px-3">
      <th scope="row" className="left-0 bg-page font-semibold md:sticky">
        {t("Total of {count, plural, one {# service} other {# services}}", { count })}
        <span className="block text-xs font-normal text-muted">
          {loading && t("Some services are still being read.")} {scope}
        </span>
      </th>
      {columns.map((total) => (
        <td key={total.cluster} className="border-line max-md:border-t">
          <span className="md:hidden">
            <ClusterHeading total={total} />
          </span>
          <span
            className={clsx(
              "flex items-center gap-1.5 tabular-nums",
              total.consumes > 0 && "font-semibold",
              total.state !== "passed" && TEXT[total.state],
            )}
          >
            {total.consumes > 0 && <Sign state={total.state} />}
            {total.tally}
          </span>
          {total.notes.map((note) => (
            <span key={note} className="block text-xs text-muted tabular-nums">
              {note}
            </span>
          ))}
        </td>
      ))}
    </tr>
  );
}
