import { sum } from "es-toolkit";
import type { Flow, Link } from "../flow/types";
import type { Check } from "../form/proposal";
import { msg } from "../language/text";
import { listed } from "../language/words";
import { mechanismOf } from "../mechanisms";

const onlyByFairlead = ({ provider, viaOurWork, missing, missingFromKarmada }: Link) =>
  viaOurWork ? (provider.ready ?? 0) : missingFromKarmada.length - missing.length;

/** Warns of what stops working when a service opts out. */
export function syncLossCheck(flow: Flow): Check[] {
  const warning = { key: "sync-loss", severity: "warning", field: "sync", undelivered: true } as const;
  if (mechanismOf(flow).look.balancesConnections)
    return [{ ...warning, message: msg("Its ports on the gateway will be closed. Calls to them will fail.") }];
  const losses = flow.consumers.flatMap(({ cluster, links }) => {
    const count = sum(links.map(onlyByFairlead));
    return count > 0 ? msg("{count} in {cluster}", { count, cluster }) : [];
  });
  if (losses.length === 0) return [];
  const message = msg("Without sync, consumers lose the endpoints that only Fairlead delivers: {losses}.", {
    losses: listed(losses, 6),
  });
  return [{ ...warning, message }];
}
