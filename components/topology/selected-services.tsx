import clsx from "clsx";
import { useState } from "react";
import type { SelectionView, ServiceRow } from "@/core/api/types";
import { serviceKey } from "@/core/fleet/service-id";
import { msg, type Text, type Worded } from "@/core/language/text";
import { isRegionId } from "@/core/topology/folding";
import { isTrouble } from "@/core/topology/states";
import { failureIn } from "../data/api";
import { useTopologyServices } from "../data/queries";
import { useT } from "../language/use-t";
import { ServiceLink } from "../services/service-link";
import { Loading } from "../ui/empty-state";
import { Sign } from "../ui/sign";
import { TEXT } from "../ui/tone";
import { MoreButton } from "./more-button";
import type { Selection } from "./use-selection";

const FIRST_SHOWN = { node: 8, arrow: 30 };
const PAGE_SIZE = 50;

const LISTS: [keyof SelectionView, Text][] = [
  ["carries", msg("Services")],
  ["calls", msg("Calls")],
  ["provides", msg("Provides")],
];

/** `inRegion` says that the rows are of several clusters, so that each must name its own. */
function Row({ row, inRegion }: { row: Worded<ServiceRow>; inRegion: boolean }) {
  const { state, provider, consumer, tally, reason } = row;
  return (
    <li className="py-0.5">
      <span className="flex items-baseline gap-1.5">
        <Sign state={state} className="translate-y-0.5" />
        <ServiceLink id={row} consumer={consumer} />{" "}
        <span className={clsx("ml-auto text-right text-xs", isTrouble(state) ? TEXT[state] : "text-muted")}>
          {tally} {inRegion && <span className="block text-muted">{provider ?? consumer}</span>}
        </span>
      </span>
      {reason && <p className="pb-1 pl-5 text-xs text-muted wrap-anywhere">{reason}</p>}
    </li>
  );
}

/** `choice` holds the filters and the folded regions. */
export function SelectedServices({ selection, choice }: { selection: Selection; choice: Record<string, string> }) {
  const t = useT();
  const [limit, setLimit] = useState(selection.node ? FIRST_SHOWN.node : FIRST_SHOWN.arrow);
  const { data, error } = useTopologyServices({ ...choice, ...selection }, limit);
  if (!data && error) return <p className="px-4 py-3 text-muted">{t.of(failureIn(error).message)}</p>;
  if (!data) return <Loading>{t("Reading the fleet")}</Loading>;
  const inRegion = isRegionId(selection.node ?? selection.to ?? "");
  return LISTS.map(([name, heading]) => {
    const list = data[name];
    if (!list?.total) return null;
    return (
      <div key={name} className="px-4 py-3 text-[13px]">
        <h3 className="text-sm font-semibold">{t.of(heading)}</h3>
        <ul aria-label={t.of(heading)}>
          {list.rows.map((row) => (
            <Row key={`${serviceKey(row)} ${row.provider ?? row.consumer}`} row={row} inRegion={inRegion} />
          ))}
        </ul>
        <MoreButton count={list.total - list.rows.length} onClick={() => setLimit(limit + PAGE_SIZE)} />
      </div>
    );
  });
}
