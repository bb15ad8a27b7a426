import { readyBackends } from "../flow/backends";
import type { Consumer, Flow, Provider } from "../flow/types";
import { msg, type Text } from "../language/text";
import { commaSeparated } from "../language/words";
import { notRead } from "./lacked-right";

/** A consumer's counts in words. Every page, the terminal and Markdown show this, and make up none of their own. */
export function consumerTally(consumer: Consumer): Text {
  const { expected, live, dead, unverified, missing, unexpected, supply, service } = consumer;
  if (supply === "unread") return notRead(consumer.unreadable);
  if (live === null) return service ? msg("Alias") : msg("No Service");
  // "3 of 5" claims that the three are among the five.
  const isShare = expected !== null && expected > 0 && unexpected === 0;
  return commaSeparated([
    isShare ? msg("{live} of {expected} live", { live, expected }) : msg("{count} live", { count: live }),
    ...(dead ? [msg("{count} dead", { count: dead })] : []),
    ...(unverified ? [msg("{count} unverified", { count: unverified })] : []),
    ...(missing && !isShare ? [msg("{count} missing", { count: missing })] : []),
    ...(supply === "terminating" ? [msg("{count} terminating", { count: consumer.routes().length })] : []),
  ]);
}

export function providerTally(flow: Flow, provider: Provider): Text {
  const { verified, endpoints, service } = provider;
  const ready = readyBackends(flow, provider);
  if (service === null && ready !== 0 && endpoints.length === 0)
    return ready === null
      ? msg("No Service")
      : msg("No Service for {count, plural, one {# Pod} other {# Pods}}", { count: ready });
  if (ready === null) return notRead(provider.unreadable);
  if (!verified) return msg("{count} unverified", { count: ready });
  return endpoints.length > 0
    ? msg("{ready} of {total} ready", { ready: provider.ready ?? 0, total: endpoints.length })
    : msg("No endpoints");
}
