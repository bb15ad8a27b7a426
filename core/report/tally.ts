import { readyBackends } from "../flow/backends";
import type { Consumer, Flow, Provider } from "../flow/types";
import { msg, type Text } from "../language/text";
import { commaSeparated, count, ratio } from "../language/words";

/** A consumer's counts in words. Every page, the terminal and Markdown show this, and make up none of their own. */
export function consumerTally(consumer: Consumer): Text {
  const { expected, live, dead, unverified, missing, unexpected, supply, service } = consumer;
  if (live === null) return supply === "unread" ? msg`Not read` : service ? msg`Alias` : msg`No Service`;
  // "3 of 5" claims that the three are among the five.
  const isShare = expected !== null && expected > 0 && unexpected === 0;
  return commaSeparated([
    msg`${isShare ? ratio(live, expected) : live} live`,
    ...(dead ? [msg`${dead} dead`] : []),
    ...(unverified ? [msg`${unverified} unverified`] : []),
    ...(missing && !isShare ? [msg`${missing} missing`] : []),
    ...(supply === "terminating" ? [msg`${consumer.routes().length} terminating`] : []),
  ]);
}

export function providerTally(flow: Flow, provider: Provider): Text {
  const { verified, endpoints, service } = provider;
  const ready = readyBackends(flow, provider);
  if (service === null && ready !== 0 && endpoints.length === 0)
    return ready === null ? msg`No Service` : msg`No Service for ${count(ready, "Pod")}`;
  if (ready === null) return msg`Not read`;
  if (!verified) return msg`${ready} unverified`;
  return endpoints.length > 0 ? msg`${ratio(provider.ready ?? 0, endpoints.length)} ready` : msg`No endpoints`;
}
