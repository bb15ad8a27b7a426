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

/** Takes each rule's words with whether it holds, and gives the words of those that do not. */
const violated = (rules) => Object.keys(rules).filter((words) => !rules[words]);
const implies = (premise, conclusion) => !premise || conclusion;

/** For one consumer, and for the service with the requests of all. */
function healthObjections({ health }, traffic, { hidden, provenCutOff, cured }) {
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
    // Without these two, a Fairlead that always cried wolf would pass.
    "with all in sight, broken means that a consumer is cut off": implies(
      health === "broken" && hidden.length === 0,
      cutOff.length > 0,
    ),
    "with every fault cured, it is healthy": implies(cured, health === "healthy"),
  });
}

function countObjections(report, consumer, { cluster, failed, answering }, { hidden, isOutOfSight }) {
  const { usable, live, dead, unverified, health } = consumer;
  if (hidden.includes(cluster)) return violated({ "what is out of sight has no count": live === null });
  // What is out of sight may answer or not, and must not be called live.
  const proven = answering.filter((address) => !isOutOfSight(address));
  const calledLive = liveIn(report, cluster);
  return violated({
    [`those that answer, [${proven}], are those called live, [${calledLive}]`]: String(proven) === String(calledLive),
    "its counts add up": usable !== null && live + dead + unverified === usable,
    // With nothing usable, what still answers is terminating, and is in no count.
    "live counts those that answer": implies(usable > 0, live === proven.length),
    "with all in sight, nothing is unverified": implies(hidden.length === 0, unverified === 0),
    "a dead endpoint fails requests": implies(dead > 0, failed > 0),
    "a failed request means a dead endpoint": implies(failed > 0 && usable > 0 && unverified === 0, dead > 0),
    "where every request fails, it and the service are broken": implies(
      answering.length === 0 && unverified === 0,
      health === "broken" && report.health === "broken",
    ),
  });
}

/** The rules that a report breaks, given the truth. */
export function objections(report, truth) {
  const { providers, consumers, hidden, traffic } = truth;
  const listed = report.consumers?.map(({ cluster }) => cluster).sort();
  if (String(listed) !== String(consumers.toSorted())) return [`the consumers are [${consumers}], and not [${listed}]`];
  const isBlind = hidden.some((cluster) => [...providers, ...consumers].includes(cluster));
  return [
    ...violated({ "with a member out of sight, it is not healthy": implies(isBlind, report.health !== "healthy") }),
    ...healthObjections(report, traffic, truth),
    ...traffic.flatMap((requests) => {
      const consumer = report.consumers.find(({ cluster }) => cluster === requests.cluster);
      return [
        ...healthObjections(consumer, [requests], truth),
        ...countObjections(report, consumer, requests, truth),
      ].map((rule) => `${requests.cluster}: ${rule}`);
    }),
  ];
}
