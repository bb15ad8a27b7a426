import { uniq } from "es-toolkit";
import type { Diagnosis } from "../diagnosis/diagnose";
import { WHOLE } from "../diagnosis/outlets";
import { CATALOGUE } from "../findings/catalogue";
import { type Finding, hasInternalError, isCause, lowersHealth } from "../findings/finding";
import type { Standing } from "../findings/standing";
import { isDeclared } from "../flow/declaration";
import { isWhole } from "../flow/links";
import type { Consumer, Flow } from "../flow/types";
import { isExternalName } from "../flow/usable";
import { msg, type Text } from "../language/text";
import { count, listed } from "../language/words";
import { mechanismOf, wantedServiceOf } from "../mechanisms";

// What callers experience, in a sentence. It comes from the counts alone, so it cannot disagree with them.

const namesOf = (members: { cluster: string }[]) => listed(members.map(({ cluster }) => cluster));
const has = (group: Consumer[]) => (group.length === 1 ? msg`${namesOf(group)} has` : msg`${namesOf(group)} have`);
const sends = (group: Consumer[]) => (group.length === 1 ? msg`${namesOf(group)} sends` : msg`${namesOf(group)} send`);
const readyEndpoints = (amount: number) => count(amount, "ready endpoint");

/** The count that all of a group share. */
function common(group: Consumer[], field: "live" | "dead" | "unverified" | "missing"): number | undefined {
  const amounts = uniq(group.map((consumer) => consumer[field]));
  return amounts.length === 1 ? (amounts[0] ?? undefined) : undefined;
}

const someEndpoints = (amount: number | undefined) => (amount ? count(amount, "endpoint") : msg`endpoints`);

function starvation(starved: Consumer[]): Text {
  if (starved.every(({ supply }) => supply === "doubted"))
    return msg`In ${namesOf(starved)}, no endpoint is known to be alive.`;
  if (starved.every(({ service }) => service === null)) return msg`${has(starved)} no Service, and so no endpoint.`;
  const dead = common(starved, "dead");
  if (starved.every((consumer) => consumer.dead)) {
    const gone = dead === 1 ? msg`1 that is gone` : msg`${dead ?? msg`some`} that are gone`;
    return starved.length === 1
      ? msg`${has(starved)} no live endpoint. It still sends calls to ${gone}.`
      : msg`${has(starved)} no live endpoint. They still send calls to ${gone}.`;
  }
  const expected = starved[0]?.expected ?? 0;
  if (expected < 2 || starved.some(({ usable }) => usable)) return msg`${has(starved)} no live endpoint.`;
  return starved.every(({ links }) => links.every(isWhole))
    ? msg`${namesOf(starved)} can use none of the ${readyEndpoints(expected)}.`
    : msg`${has(starved)} none of the ${readyEndpoints(expected)}.`;
}

function isolation({ consumers }: Flow, isolated: Consumer[]): Text {
  const [live, expected] = [common(isolated, "live"), isolated[0]?.expected];
  const share = expected && isolated.every(({ unexpected }) => unexpected === 0) ? msg`${live} of ${expected}` : live;
  const own =
    isolated.length === 1
      ? msg`${has(isolated)} only its own ${share}`
      : live
        ? msg`${namesOf(isolated)} each have only their own ${share}`
        : msg`${namesOf(isolated)} each have only their own`;
  if (isolated.length === consumers.length) return msg`No endpoint crosses clusters: ${own}.`;
  return consumers.every((each) => isolated.includes(each) || each.supply === "unread")
    ? msg`No endpoint is seen to cross clusters: ${own}.`
    : msg`Endpoints of other clusters do not arrive: ${own}.`;
}

function partialLoss(flow: Flow): Text | undefined {
  const { consumers } = flow;
  const leaving = consumers.filter(({ supply }) => supply === "terminating");
  if (leaving.length > 0) return msg`${has(leaving)} only endpoints that are terminating.`;
  const failing = consumers.filter(({ dead }) => dead);
  if (failing.length > 0)
    return msg`Some calls fail: ${sends(failing)} them to ${common(failing, "dead") === 1 ? msg`1 endpoint that is gone` : msg`${common(failing, "dead") ?? msg`some`} endpoints that are gone`}.`;
  const short = consumers.filter(({ missing }) => missing);
  if (short.length === 0) return undefined;
  if (short.every(({ crossing, live }) => crossing === 0 && live)) return isolation(flow, short);
  const [live, expected] = [common(short, "live"), short[0]?.expected];
  return live && expected && short.every(({ unexpected, unverified }) => !unexpected && !unverified)
    ? msg`${has(short)} only ${live} of the ${readyEndpoints(expected)}.`
    : msg`Some ready endpoints do not reach ${namesOf(short)}.`;
}

function uncertainty({ consumers, providers }: Flow): Text | undefined {
  const unread = consumers.filter(({ supply }) => supply === "unread");
  if (unread.length > 0) return msg`It is not known whether endpoints reach ${namesOf(unread)}.`;
  const unsure = consumers.filter(({ unverified, supply }) => unverified || supply === "unverified");
  if (unsure.length > 0)
    return msg`${sends(unsure)} calls to ${someEndpoints(common(unsure, "unverified"))} that cannot be checked.`;
  const silent = providers.filter(({ ready }) => ready === null);
  return silent.length > 0
    ? msg`${has(consumers)} live endpoints, and may lack those of ${namesOf(silent)}.`
    : undefined;
}

/** What a cause does to callers who have every endpoint. */
function reservation(cause: Finding | undefined): Text {
  if (!cause) return "";
  const { hop, code, severity, cluster } = cause;
  const { harm } = CATALOGUE[code];
  if (hop === "network" || harm === "calls-may-fail") return msg`, but calls may fail`;
  if (harm === "port-fails") return msg`, but calls to a port fail`;
  if (harm === "wrong-pod") return msg`, but a Pod's name may lead to another Pod`;
  if (hop === "backends" && cluster && harm !== "not-yet") return msg`, but none from ${cluster}`;
  return severity === "error" || harm === "not-yet" ? msg`, for now` : "";
}

function sufficiency(flow: Flow, cause: Finding | undefined): Text {
  const { consumers, declaration } = flow;
  if (isExternalName(wantedServiceOf(flow)))
    return msg`${has(consumers)} the alias for ${declaration.service?.spec.externalName}.`;
  const expected = consumers[0]?.expected ?? 0;
  if (expected === 0) return msg`No provider has a ready endpoint, so ${has(consumers)} none from the providers.`;
  return expected === 1
    ? msg`${has(consumers)} the ${readyEndpoints(expected)}${reservation(cause)}.`
    : msg`${has(consumers)} all ${readyEndpoints(expected)}${reservation(cause)}.`;
}

function withoutConsumers({ flow, standings, findings }: Diagnosis): Text {
  if (!isDeclared(flow.declaration)) return msg`This service is no longer declared.`;
  return mechanismOf(flow).viewing.effectWithoutConsumers(flow, standings.get(WHOLE) ?? {}, findings);
}

export function effectOf(diagnosis: Diagnosis): Text {
  const { flow, findings, standings } = diagnosis;
  if (hasInternalError(diagnosis)) return msg`It is not known whether this service works now.`;
  if (flow.consumers.length === 0) return withoutConsumers(diagnosis);
  const whose = (test: (standing: Standing) => unknown) =>
    flow.consumers.filter(({ cluster }) => {
      const standing = standings.get(cluster);
      return standing && test(standing);
    });
  const starved = whose(({ health, held }) => health === "broken" && !held);
  if (starved.length > 0) return starvation(starved);
  const lastStarved = whose(({ health }) => health === "broken");
  if (lastStarved.length > 0) return msg`${namesOf(lastStarved)} had no live endpoint when that could last be checked.`;
  const starting = whose(({ starting }) => starting);
  if (starting.length > 0)
    return starting.some(({ usable, supply }) => usable || supply === "terminating")
      ? msg`${has(starting)} no live endpoint at this moment.`
      : msg`${has(starting)} no endpoint yet.`;
  const cause = findings.find((finding) => isCause(finding) && lowersHealth(finding));
  const lastHarmed = whose(({ held }) => held);
  const lastHarm =
    lastHarmed.length > 0 ? msg`${namesOf(lastHarmed)} had a fault when that could last be checked.` : undefined;
  return partialLoss(flow) ?? lastHarm ?? uncertainty(flow) ?? sufficiency(flow, cause);
}
