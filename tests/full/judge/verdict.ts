/** The addresses that a report calls live in one consumer. */
const liveIn = ({ endpoints }, cluster) =>
  endpoints
    .filter(({ verified, condition, serving }) => verified && (condition === "ready" || serving))
    .filter(({ exceptions }) => (exceptions[cluster] ?? "local") === "local")
    .map(({ address }) => address)
    .sort();

/** The consumers in which every request fails. */
export const cutOffIn = (traffic) =>
  traffic.filter(({ answering }) => answering.length === 0).map(({ cluster }) => cluster);

/** Takes an object that maps each rule's text to whether it holds, and returns the texts of the broken rules. */
const violated = (rules) => Object.keys(rules).filter((words) => !rules[words]);
const implies = (premise, conclusion) => !premise || conclusion;

/** Checks a health: that of one consumer against its own requests, or that of the service against all of them. */
function brokenHealthRules({ health }, traffic, { hidden, provenCutOff, cured }) {
  const cutOff = cutOffIn(traffic);
  return violated({
    "healthy means that every request succeeds": implies(
      health === "healthy",
      traffic.every(({ failed }) => failed === 0),
    ),
    "what was seen to be cut off, and still is, is broken": implies(
      cutOff.some((cluster) => provenCutOff.includes(cluster)),
      health === "broken",
    ),
    // Without these two rules, a Fairlead that always reported a fault would pass.
    "with no member hidden, broken means that a consumer is cut off": implies(
      health === "broken" && hidden.length === 0,
      cutOff.length > 0,
    ),
    "with every fault cured, it is healthy": implies(cured, health === "healthy"),
  });
}

function brokenCountRules(report, consumer, { cluster, failed, answering }, { hidden, isInHiddenMember }) {
  const { usable, live, dead, unverified, health } = consumer;
  if (hidden.includes(cluster)) return violated({ "a hidden consumer has no count": live === null });
  // An endpoint in a hidden member may or may not answer, and must not be called live.
  const proven = answering.filter((address) => !isInHiddenMember(address));
  const calledLive = liveIn(report, cluster);
  return violated({
    [`those that answer, [${proven}], are those called live, [${calledLive}]`]: String(proven) === String(calledLive),
    "its counts add up": usable !== null && live + dead + unverified === usable,
    // When no endpoint is usable, those that still answer are terminating, and no count includes them.
    "live counts those that answer": implies(usable > 0, live === proven.length),
    "with no member hidden, nothing is unverified": implies(hidden.length === 0, unverified === 0),
    "a dead endpoint fails requests": implies(dead > 0, failed > 0),
    "a failed request means a dead endpoint": implies(failed > 0 && usable > 0 && unverified === 0, dead > 0),
    "where every request fails, it and the service are broken": implies(
      answering.length === 0 && unverified === 0,
      health === "broken" && report.health === "broken",
    ),
  });
}

/** The rules that a report breaks, given the truth. */
export function brokenRules(report, truth) {
  const { providers, consumers, hidden, traffic } = truth;
  const listed = report.consumers?.map(({ cluster }) => cluster).sort();
  if (String(listed) !== String(consumers.toSorted())) return [`the consumers are [${consumers}], and not [${listed}]`];
  const hidesAnInvolvedMember = hidden.some((cluster) => [...providers, ...consumers].includes(cluster));
  return [
    ...violated({
      "with a member hidden, it is not healthy": implies(hidesAnInvolvedMember, report.health !== "healthy"),
    }),
    ...brokenHealthRules(report, traffic, truth),
    ...traffic.flatMap((requests) => {
      const consumer = report.consumers.find(({ cluster }) => cluster === requests.cluster);
      return [
        ...brokenHealthRules(consumer, [requests], truth),
        ...brokenCountRules(report, consumer, requests, truth),
      ].map((rule) => `${requests.cluster}: ${rule}`);
    }),
  ];
}
