import { uniq } from "es-toolkit";
import type { Diagnosis } from "../diagnosis/diagnose";
import { WHOLE } from "../diagnosis/outlets";
import { CATALOGUE } from "../findings/catalogue";
import { affects, type Finding, hasInternalError, isCause, isFoundByTest, lowersHealth } from "../findings/finding";
import type { Standing } from "../findings/standing";
import { isDeclared } from "../flow/declaration";
import { isWhole } from "../flow/links";
import type { Consumer, Flow } from "../flow/types";
import { isExternalName } from "../flow/usable";
import { msg, type Text } from "../language/text";
import { listed } from "../language/words";
import { mechanismOf, wantedServiceOf } from "../mechanisms";

// What callers experience, in a sentence. It comes from the counts and from traffic tests alone, so it cannot disagree with them.

const namesOf = (members: { cluster: string }[]) => listed(members.map(({ cluster }) => cluster));

/** The count that all of a group share. */
function common(group: Consumer[], field: "live" | "dead" | "unverified" | "missing"): number | undefined {
  const amounts = uniq(group.map((consumer) => consumer[field]));
  return amounts.length === 1 ? (amounts[0] ?? undefined) : undefined;
}

function starvation(starved: Consumer[]): Text {
  if (starved.every(({ supply }) => supply === "doubted"))
    return msg("In {clusters}, no endpoint is known to be alive.", { clusters: namesOf(starved) });
  if (starved.every(({ service }) => service === null))
    return msg("{clusters} {clusterCount, plural, =1 {has} other {have}} no Service, and so no endpoint.", {
      clusters: namesOf(starved),
      clusterCount: starved.length,
    });
  const dead = common(starved, "dead");
  if (starved.every((consumer) => consumer.dead)) {
    return msg(
      "{clusters} {clusterCount, plural, =1 {has no live endpoint. It still sends} other {have no live endpoint. They still send}} calls to {dead, plural, =0 {some that are} one {# that is} other {# that are}} gone.",
      { clusters: namesOf(starved), clusterCount: starved.length, dead: dead ?? 0 },
    );
  }
  const expected = starved[0]?.expected ?? 0;
  if (expected < 2 || starved.some(({ usable }) => usable))
    return msg("{clusters} {clusterCount, plural, =1 {has} other {have}} no live endpoint.", {
      clusters: namesOf(starved),
      clusterCount: starved.length,
    });
  return starved.every(({ links }) => links.every(isWhole))
    ? msg("{clusters} can use none of the {expected, plural, one {# ready endpoint} other {# ready endpoints}}.", {
        clusters: namesOf(starved),
        expected,
      })
    : msg(
        "{clusters} {clusterCount, plural, =1 {has} other {have}} none of the {expected, plural, one {# ready endpoint} other {# ready endpoints}}.",
        { clusters: namesOf(starved), clusterCount: starved.length, expected },
      );
}

function isolation({ consumers }: Flow, isolated: Consumer[]): Text {
  const [live, expected] = [common(isolated, "live"), isolated[0]?.expected];
  const isShare = expected && isolated.every(({ unexpected }) => unexpected === 0);
  const restIsUnread = consumers.every((each) => isolated.includes(each) || each.supply === "unread");
  const extent = isolated.length === consumers.length ? "all" : restIsUnread ? "allSeen" : "some";
  return msg(
    "{extent, select, all {No endpoint crosses clusters} allSeen {No endpoint is seen to cross clusters} other {Endpoints of other clusters do not arrive}}: {clusters} {clusterCount, plural, =1 {has only its own} other {each have only their own}}{counts, select, share { {live} of {expected}} live { {live}} other {}}.",
    {
      extent,
      clusters: namesOf(isolated),
      clusterCount: isolated.length,
      counts: !live ? "none" : isShare ? "share" : "live",
      live,
      expected,
    },
  );
}

function partialLoss(flow: Flow): Text | undefined {
  const { consumers } = flow;
  const leaving = consumers.filter(({ supply }) => supply === "terminating");
  if (leaving.length > 0)
    return msg("{clusters} {clusterCount, plural, =1 {has} other {have}} only endpoints that are terminating.", {
      clusters: namesOf(leaving),
      clusterCount: leaving.length,
    });
  const failing = consumers.filter(({ dead }) => dead);
  if (failing.length > 0)
    return msg(
      "Some calls fail: {clusters} {clusterCount, plural, =1 {sends} other {send}} them to {dead, plural, =0 {some endpoints that are} one {# endpoint that is} other {# endpoints that are}} gone.",
      { clusters: namesOf(failing), clusterCount: failing.length, dead: common(failing, "dead") ?? 0 },
    );
  const short = consumers.filter(({ missing }) => missing);
  if (short.length === 0) return undefined;
  if (short.every(({ crossing, live }) => crossing === 0 && live)) return isolation(flow, short);
  const [live, expected] = [common(short, "live"), short[0]?.expected];
  return live && expected && short.every(({ unexpected, unverified }) => !unexpected && !unverified)
    ? msg(
        "{clusters} {clusterCount, plural, =1 {has} other {have}} only {live} of the {expected, plural, one {# ready endpoint} other {# ready endpoints}}.",
        { clusters: namesOf(short), clusterCount: short.length, live, expected },
      )
    : msg("Some ready endpoints do not reach {clusters}.", { clusters: namesOf(short) });
}

function failedCalls({ flow, findings }: Diagnosis): Text | undefined {
  const failures = findings.filter(isFoundByTest);
  const callers = flow.consumers.filter(({ cluster }) => failures.some((failure) => affects(failure, cluster)));
  return callers.length > 0
    ? msg("Calls from {clusters} failed in a traffic test.", { clusters: namesOf(callers) })
    : undefined;
}

function uncertainty({ consumers, providers }: Flow): Text | undefined {
  const unread = consumers.filter(({ supply }) => supply === "unread");
  if (unread.length > 0)
    return msg("It is not known whether endpoints reach {clusters}.", { clusters: namesOf(unread) });
  const unsure = consumers.filter(({ unverified, supply }) => unverified || supply === "unverified");
  if (unsure.length > 0)
    return msg(
      "{clusters} {clusterCount, plural, =1 {sends} other {send}} calls to {count, plural, =0 {endpoints} one {# endpoint} other {# endpoints}} that cannot be checked.",
      { clusters: namesOf(unsure), clusterCount: unsure.length, count: common(unsure, "unverified") ?? 0 },
    );
  const silent = providers.filter(({ ready }) => ready === null);
  return silent.length > 0
    ? msg(
        "{clusters} {clusterCount, plural, =1 {has} other {have}} live endpoints, and may lack those of {providers}.",
        { clusters: namesOf(consumers), clusterCount: consumers.length, providers: namesOf(silent) },
      )
    : undefined;
}

/** What a cause does to callers who have every endpoint. */
function caveatOf(cause: Finding | undefined) {
  if (!cause) return undefined;
  const { hop, code, severity, cluster } = cause;
  const { harm } = CATALOGUE[code];
  if (hop === "network" || harm === "calls-may-fail") return "callsMayFail";
  if (harm === "port-fails") return "portFails";
  if (harm === "wrong-pod") return "wrongPod";
  if (hop === "backends" && cluster && harm !== "not-yet") return "noneFromProvider";
  return severity === "error" || harm === "not-yet" ? "forNow" : undefined;
}

function sufficiency(flow: Flow, cause: Finding | undefined): Text {
  const { consumers, declaration } = flow;
  if (isExternalName(wantedServiceOf(flow)))
    return msg("{clusters} {clusterCount, plural, =1 {has} other {have}} the alias for {name}.", {
      clusters: namesOf(consumers),
      clusterCount: consumers.length,
      name: declaration.service?.spec.externalName,
    });
  const expected = consumers[0]?.expected ?? 0;
  if (expected === 0)
    return msg(
      "No provider has a ready endpoint, so {clusters} {clusterCount, plural, =1 {has} other {have}} none from the providers.",
      { clusters: namesOf(consumers), clusterCount: consumers.length },
    );
  return msg(
    "{clusters} {clusterCount, plural, =1 {has} other {have}} {expected, plural, one {the # ready endpoint} other {all # ready endpoints}}{caveat, select, callsMayFail {, but calls may fail} portFails {, but calls to a port fail} wrongPod {, but a Pod's name may lead to another Pod} noneFromProvider {, but none from {provider}} forNow {, for now} other {}}.",
    {
      clusters: namesOf(consumers),
      clusterCount: consumers.length,
      expected,
      caveat: caveatOf(cause),
      provider: cause?.cluster,
    },
  );
}

function withoutConsumers({ flow, standings, findings }: Diagnosis): Text {
  if (!isDeclared(flow.declaration)) return msg("This service is no longer declared.");
  return mechanismOf(flow).viewing.effectWithoutConsumers(flow, standings.get(WHOLE) ?? {}, findings);
}

export function effectOf(diagnosis: Diagnosis): Text {
  const { flow, findings, standings } = diagnosis;
  if (hasInternalError(diagnosis)) return msg("It is not known whether this service works now.");
  if (flow.consumers.length === 0) return withoutConsumers(diagnosis);
  const whose = (test: (standing: Standing) => unknown) =>
    flow.consumers.filter(({ cluster }) => {
      const standing = standings.get(cluster);
      return standing && test(standing);
    });
  const starved = whose(({ health, held }) => health === "broken" && !held);
  if (starved.length > 0) return starvation(starved);
  const lastStarved = whose(({ health }) => health === "broken");
  if (lastStarved.length > 0)
    return msg("{clusters} had no live endpoint when that could last be checked.", { clusters: namesOf(lastStarved) });
  const starting = whose(({ starting }) => starting);
  if (starting.length > 0)
    return starting.some(({ usable, supply }) => usable || supply === "terminating")
      ? msg("{clusters} {clusterCount, plural, =1 {has} other {have}} no live endpoint at this moment.", {
          clusters: namesOf(starting),
          clusterCount: starting.length,
        })
      : msg("{clusters} {clusterCount, plural, =1 {has} other {have}} no endpoint yet.", {
          clusters: namesOf(starting),
          clusterCount: starting.length,
        });
  const cause = findings.find((finding) => isCause(finding) && lowersHealth(finding));
  const lastHarmed = whose(({ held }) => held);
  const lastHarm =
    lastHarmed.length > 0
      ? msg("{clusters} had a fault when that could last be checked.", { clusters: namesOf(lastHarmed) })
      : undefined;
  return partialLoss(flow) ?? failedCalls(diagnosis) ?? lastHarm ?? uncertainty(flow) ?? sufficiency(flow, cause);
}
