import type { Facts } from "../../fleet/facts";
import type { LoadBalancer } from "../../flow/declaration";
import type { Flow } from "../../flow/types";
import { mcsOf, readMcs, typeOf } from "../common/mcs-declaration";

export function declareLoadBalancer(facts: Facts): LoadBalancer | undefined {
  const mcs = mcsOf(facts);
  // Its clients are outside the fleet, so the list of consumers means nothing.
  return mcs && typeOf(mcs) === "LoadBalancer"
    ? { ...readMcs(facts, mcs), mechanism: "load-balancer", consumers: [] }
    : undefined;
}

export const wantsGateway = ({ declaration }: Pick<Flow<LoadBalancer>, "declaration">) =>
  declaration.optedIn && !declaration.deleting;
