import type { ConsumerView, ProviderView, ServiceReport, State } from "@/core/api/types";
import { msg, type Text, type Worded } from "@/core/language/text";
import { lookOf } from "@/core/mechanisms/looks";
import { usersOf } from "@/core/mechanisms/serving-export/look";

const NODE_HEIGHT = 90;
export const HUB_HEIGHT = 100;
export const MIN_WIDTH = 700;
const [GAP, TOP, MARGIN] = [20, 52, 22];
/** Past this many in a column, the healthy clusters fold into one node. */
const COLUMN_BUDGET = 6;

export type Item =
  | { role: "provider"; view: Worded<ProviderView> }
  | { role: "consumer"; view: Worded<ConsumerView> }
  | { role: "hub"; view: Worded<ServiceReport>["controlPlane"] }
  | { role: "folded"; hidden: number; troubled: number }
  | { role: "absent"; text: Text };

export interface Placed {
  id: string;
  item: Item;
  x: number;
  y: number;
  width: number;
  height: number;
}

/** Folds a long column. The chosen cluster and the unhealthy ones are kept first, and stay in their usual order. */
function fold<View extends { cluster: string; state: State }>(
  views: View[],
  chosen: string | undefined,
  expanded: boolean,
) {
  if (expanded || views.length <= COLUMN_BUDGET) return { shown: views, folded: [] };
  const priority = ({ cluster, state }: View) =>
    cluster === chosen ? 0 : state === "passed" || state === "waiting" ? 2 : 1;
  const kept = new Set([...views].sort((a, b) => priority(a) - priority(b)).slice(0, COLUMN_BUDGET - 1));
  const hidden = views.filter((view) => !kept.has(view));
  return {
    shown: views.filter((view) => kept.has(view)),
    folded: [
      {
        role: "folded",
        hidden: hidden.length,
        troubled: hidden.filter((view) => priority(view) === 1).length,
      } as const,
    ],
  };
}

/** Three columns. A node's place depends only on which clusters there are, so nothing moves as counts change. */
export function layOut(service: Worded<ServiceReport>, width: number, chosen: string | undefined, expanded: boolean) {
  const { balancesConnections } = lookOf(service);
  const providers = fold(service.providers, undefined, expanded);
  const consumers = fold(service.consumers, chosen, expanded);
  const orElse = (items: Item[], text: Text): Item[] => (items.length > 0 ? items : [{ role: "absent", text }]);
  const columns: Item[][] = [
    orElse(
      [...providers.shown.map((view) => ({ role: "provider", view }) as const), ...providers.folded],
      msg("No provider"),
    ),
    [{ role: "hub", view: service.controlPlane }],
    orElse(
      [...consumers.shown.map((view) => ({ role: "consumer", view }) as const), ...consumers.folded],
      balancesConnections
        ? msg("Clients outside the fleet")
        : service.serves
          ? usersOf(service.serves)
          : msg("No consumer"),
    ),
  ];
  // Connections flow from the clients, where endpoints flow from the providers.
  if (balancesConnections) columns.reverse();
  const stack = (rows: number) => rows * (NODE_HEIGHT + GAP) - GAP;
  const inner = Math.max(stack(2), ...columns.map(({ length }) => stack(length)));
  const nodeWidth = Math.round(Math.min(230, (width - 2 * MARGIN) * 0.245));
  const xs = [MARGIN, Math.round((width - nodeWidth) / 2), width - MARGIN - nodeWidth];
  const nodes = columns.map((items, column) =>
    items.map(
      (item, row): Placed => ({
        id: `${column} ${item.role === "provider" || item.role === "consumer" ? item.view.cluster : `(${item.role})`}`,
        item,
        x: xs[column] ?? 0,
        width: nodeWidth,
        height: item.role === "hub" ? HUB_HEIGHT : NODE_HEIGHT,
        y:
          TOP +
          (item.role === "hub"
            ? (inner - HUB_HEIGHT) / 2
            : (inner - stack(items.length)) / 2 + row * (NODE_HEIGHT + GAP)),
      }),
    ),
  );
  return { columns: nodes, xs, height: TOP + inner + 30 };
}
