import { affects, type Draft, isHubUnread } from "../findings/finding";
import { declaredAt, isDeclared } from "../flow/declaration";
import type { Flow, Supply } from "../flow/types";
import { mechanismOf } from "../mechanisms";
import { isAnswered } from "../traffic/standing";

/** The name of the outlet that stands for the service as a whole. No cluster can have it. */
export const WHOLE = "";

/** A place where calls are made: a consumer, or the service as a whole, which is all that a load balancer has. */
export interface Outlet {
  name: string;
  supply: Supply;
  /** When it was declared, as far as the objects' timestamps tell. */
  declaredAt?: number;
  /** A traffic test has reached endpoints that no apiserver can vouch for. */
  answered?: boolean;
}

export const feels = (outlet: string, finding: Pick<Draft, "consumers">) =>
  outlet === WHOLE || affects(finding, outlet);

/** Whether calls have nowhere to go. */
export const reachesNothing = (supply: Supply) => supply === "none" || supply === "doubted";

/** Whether it is known to have no ready endpoint that may be alive. */
export const lacksReadyEndpoints = (supply: Supply) => reachesNothing(supply) || supply === "terminating";

function wholeSupply(flow: Flow, drafts: Draft[]): Supply {
  const { declaration } = flow;
  // Nothing updates the copies that a deleted service left behind, so their endpoints may be dead.
  if (!isDeclared(declaration)) return "unverified";
  if (!declaration.inEffect) return "none";
  const supply = mechanismOf(flow).diagnosing.supplyOfWhole(flow, drafts);
  if (supply) return supply;
  return isHubUnread(flow, drafts) ? "unread" : "none";
}

export function outletsOf(flow: Flow, drafts: Draft[]): Outlet[] {
  const created = declaredAt(flow);
  // A consumer without the Service may have been added by the latest edit, so it is dated by that edit.
  const edited = flow.declaration.editedAt ?? created;
  return [
    { name: WHOLE, supply: wholeSupply(flow, drafts), declaredAt: created },
    ...flow.consumers.map((consumer): Outlet => {
      const { cluster, supply, service } = consumer;
      const answered = (supply === "doubted" || supply === "unverified") && isAnswered(flow, consumer);
      return {
        name: cluster,
        supply: answered ? "unverified" : supply,
        declaredAt: service === null ? edited : created,
        answered,
      };
    }),
  ];
}
