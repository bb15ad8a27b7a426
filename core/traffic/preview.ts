import { uniq } from "es-toolkit";
import type { Flow } from "../flow/types";
import { msg, type Text } from "../language/text";
import { listed } from "../language/words";
import { BY_NAME, type TrafficPlan } from "./plan";
import { caveatsOf } from "./wording";

export function describePlan({ dnsName, attempts }: TrafficPlan): Text {
  const direct = attempts.filter(({ provider }) => provider);
  const fronts = attempts.filter(({ provider }) => !provider);
  return msg(
    "It looks up {dnsName}{ports, select, none {} other {, connects to the cluster IP on port {ports}}}{count, plural, =0 {, and has no endpoint to try} one { and connects to # endpoint of {providers}} other { and connects to # endpoints of {providers}}}.",
    {
      dnsName,
      ports: fronts.length > 0 ? listed(uniq(fronts.map(({ port }) => port))) : "none",
      count: uniq(direct.map(({ provider, address }) => `${provider} ${address}`)).length,
      providers: listed(uniq(direct.map(({ provider }) => provider))),
    },
  );
}

/** What to know before the test is run. */
export function notesOnPlan({ facts }: Flow, { consumer, attempts, circumstances }: TrafficPlan): Text[] {
  const { untried } = circumstances;
  const unread = uniq([consumer, ...attempts.flatMap(({ provider }) => provider ?? [])]).filter(
    (cluster) => facts.inNamespace(cluster, "NetworkPolicy").unknown,
  );
  return [
    untried.length > 0 &&
      msg("No endpoint of {providers} can be tried, so the test cannot pass.", { providers: listed(untried) }),
    attempts.some(({ address }) => address === BY_NAME) &&
      msg("The Service in {consumer} cannot be read, so the address that the name has is taken for its cluster IP.", {
        consumer,
      }),
    unread.length > 0 &&
      msg("The NetworkPolicies of {clusters} cannot be read. One may treat this Pod differently from real clients.", {
        clusters: listed(unread),
      }),
    ...caveatsOf(circumstances),
  ].filter((note) => note !== false);
}
