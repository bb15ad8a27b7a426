import { sortBy, sumBy } from "es-toolkit";
import type { ConsumerSummary } from "../api/types";
import { isFoundByTest } from "../findings/finding";
import { HEALTHS } from "../findings/standing";
import { msg, type Text } from "../language/text";
import { listed, sentences } from "../language/words";
import { summarize } from "../report/report";
import { podsOfDownProvider } from "../traffic/standing";
import { getOrCreate, sortedUnique } from "../util/collections";
import { type Cause, isMemberOutage } from "./cause";
import type { Touch } from "./touch";

/** More names would drown the sentence, and the problem lists its consumers anyway. */
const MOST_NAMED = 2;

/** The consumers that feel a problem: first the one in which most services are broken, then degraded, and so on. */
export function consumersHit(touches: Touch[]): string[] {
  const counts = new Map<string, number[]>();
  for (const { consumers } of touches)
    for (const { cluster, health } of consumers) {
      const byHealth = getOrCreate(counts, cluster, () => HEALTHS.map(() => 0));
      const place = HEALTHS.indexOf(health);
      byHealth[place] = (byHealth[place] ?? 0) + 1;
    }
  const most = HEALTHS.map((_, place) => (cluster: string) => -(counts.get(cluster)?.[place] ?? 0));
  return sortBy(
    [...counts.keys()].sort().map((cluster) => ({ cluster })),
    most.map(
      (count) =>
        ({ cluster }) =>
          count(cluster),
    ),
  ).map(({ cluster }) => cluster);
}

/** The services in which some consumer passes a test, and those consumers. */
function where(touches: Touch[], test: (consumer: ConsumerSummary) => unknown) {
  const services = touches.filter(({ consumers }) => consumers.some(test));
  const names = sortedUnique(services.flatMap(({ consumers }) => consumers.filter(test).map(({ cluster }) => cluster)));
  const clusterCount = names.length;
  const clusters =
    clusterCount > MOST_NAMED
      ? msg("{count, plural, one {# cluster} other {# clusters}}", { count: clusterCount })
      : listed(names);
  return { services, count: services.length, clusters, clusterCount };
}

/** Calls that still go to a member which cannot be read. Karmada's Works tell how many endpoints it had. */
function blindCalls(cluster: string | undefined, touches: Touch[]): Text | false {
  const readyIn = ({ diagnosis }: Touch) =>
    diagnosis.flow.providers.find((provider) => provider.cluster === cluster && !provider.verified)?.ready ?? 0;
  const { services, clusters, clusterCount } = where(touches.filter(readyIn), ({ unverified }) => unverified);
  return (
    services.length > 0 &&
    msg(
      "{clusters} still {clusterCount, plural, =1 {sends} other {send}} calls to {count, plural, one {# endpoint} other {# endpoints}} in {cluster}, which cannot be checked.",
      { clusters, clusterCount, cluster, count: sumBy(services, readyIn) },
    )
  );
}

/** What traffic tests have found of the Pods in a member that is down. It is what decides a drain. */
function testedPods(cause: Cause, touches: Touch[]): Text | false {
  if (!isMemberOutage(cause)) return false;
  const { cluster = "" } = cause;
  const found = touches.map(({ diagnosis }) => podsOfDownProvider(diagnosis.flow, cluster));
  const [failing, answering] = ["fail", "answer"].map((result) => found.filter((each) => each === result).length);
  return sentences(
    Boolean(failing) &&
      msg("In traffic tests of {count, plural, one {# service} other {# services}}, calls to its Pods failed.", {
        count: failing,
      }),
    Boolean(answering) &&
      msg("In traffic tests of {count, plural, one {# service} other {# services}}, its Pods still answered.", {
        count: answering,
      }),
  );
}

function harmOf({ cluster }: Cause, touches: Touch[]): (Text | false)[] {
  const broken = touches.filter(({ breaks }) => breaks);
  const others = touches.filter(({ isError, breaks }) => isError && !breaks);
  const failing = where(others, ({ dead }) => dead);
  const short = where(
    others.filter(({ consumers }) => !consumers.some(({ dead }) => dead)),
    ({ missing }) => missing,
  );
  const { clusters, clusterCount } = where(broken, ({ health }) => health === "broken");
  return [
    broken.length > 0 &&
      msg(
        "{count, plural, one {# service has} other {# services have}} no endpoint that is known to be alive{clusterCount, plural, =0 {} other { in {clusters}}}.",
        { clusters, clusterCount, count: broken.length },
      ),
    failing.count > 0 &&
      msg("Some calls to {count, plural, one {# service} other {# services}} fail in {clusters}.", {
        count: failing.count,
        clusters: failing.clusters,
      }),
    short.count > 0 &&
      msg("{count, plural, one {# service lacks} other {# services lack}} endpoints in {clusters}.", {
        count: short.count,
        clusters: short.clusters,
      }),
    blindCalls(cluster, touches),
  ];
}

/** What a problem does to calls. It comes from the counts, as a service's own headline does. */
export function effectOf(cause: Cause, touches: Touch[]): Text {
  const [only] = touches;
  if (only && touches.length === 1 && !cause.outlook) return summarize(only.diagnosis).verdict.headline;
  const harm = harmOf(cause, touches).filter(Boolean);
  if (harm.length > 0 || cause.outlook) return sentences(...harm, testedPods(cause, touches), cause.outlook);
  const count = touches.length;
  if (isFoundByTest(cause))
    return msg("Calls to {count, plural, one {# service} other {# services}} failed in tests.", { count });
  return cause.code === "cluster-unreadable" || cause.code === "internal-error"
    ? msg("{count, plural, one {# service} other {# services}} cannot be fully checked.", { count })
    : msg("Calls to {count, plural, one {# service} other {# services}} are at risk.", { count });
}
