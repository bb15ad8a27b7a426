import { sum } from "es-toolkit";
import type { HopView } from "../api/types";
import { CATALOGUE } from "../findings/catalogue";
import type { Hop } from "../findings/catalogue/scope";
import { affects, type Finding, hasInternalError, isCause, isHubUnread, lowersHealth } from "../findings/finding";
import { HUB, type Unknown } from "../fleet/reader";
import { isWhole } from "../flow/links";
import type { Break, Consumer, Flow, Provider } from "../flow/types";
import { isExternalName } from "../flow/usable";
import { msg, type Text } from "../language/text";
import { listed } from "../language/words";
import { mechanismOf } from "../mechanisms";
import { hasReady } from "../objects/slices";
import { lackedRight } from "./lacked-right";
import { consumerTally } from "./tally";
import { standingResult } from "./traffic";

export const HOP_TITLES: Record<Hop, Text> = {
  declared: msg("Declared"),
  backends: msg("Backends ready"),
  collected: msg("Collected"),
  dispatched: msg("Dispatched"),
  delivered: msg("Delivered"),
  usable: msg("Usable by kube-proxy"),
  network: msg("Pod network"),
};

/** What the objects show at a hop, whatever the findings say. `ok` is null when they cannot be seen. */
interface Observation {
  ok: boolean | null;
  detail: Text;
  byFairlead?: boolean;
}

/** Adds the first right whose lack kept one of these reads from being made. */
function withLack(detail: Text, ...failures: (Unknown | undefined)[]): Text {
  const lack = failures.map(lackedRight).find(Boolean);
  return lack ? msg("{detail}. {lack}", { detail, lack }) : detail;
}

const failuresOf = (providers: Provider[]) => providers.map(({ unreadable }) => unreadable);

const unreadConsumer = ({ cluster, unreadable }: Consumer): Observation => ({
  ok: null,
  detail: withLack(msg("{cluster} could not be read", { cluster }), unreadable),
});

/** A hop does not pass for the providers of which nothing is known. */
function unlessUnread(unread: Provider[], { ok, detail, byFairlead }: Observation): Observation {
  if (unread.length === 0) return { ok, detail, byFairlead };
  return {
    ok: ok === false ? false : null,
    detail: withLack(
      msg("{detail}; {clusters} could not be read", {
        detail,
        clusters: listed(unread.map(({ cluster }) => cluster)),
      }),
      ...failuresOf(unread),
    ),
  };
}

function inProviders({ providers }: Flow): Observation {
  const serving = providers.filter(({ verified, ready }) => verified && ready);
  const unread = providers.filter(({ verified }) => !verified);
  const ready = sum(serving.map((provider) => provider.ready ?? 0));
  if (unread.length > 0 && unread.length === providers.length)
    return { ok: null, detail: withLack(msg("No provider could be read"), ...failuresOf(unread)) };
  return unlessUnread(unread, {
    ok: ready > 0 || unread.length > 0,
    detail:
      ready > 0
        ? msg(
            "{endpoints, plural, one {# ready endpoint} other {# ready endpoints}} in {providers, plural, one {# provider} other {# providers}}",
            { endpoints: ready, providers: serving.length },
          )
        : msg("No ready endpoint"),
  });
}

function onControlPlane(flow: Flow, { links }: Consumer, stage: "collected" | "dispatched"): Observation {
  if (links.length === 0 && flow.providers.length > 0)
    return { ok: true, detail: msg("Nothing has to come from another cluster") };
  // Dispatched Works are compared with collected Works, so that hop does not need the provider to be readable.
  const unread = links
    .map(({ provider }) => provider)
    .filter(({ verified, sources }) => !verified && (stage === "collected" || !sources));
  const bridged = links.some((link) => link.missingFromKarmada.length > 0) && links.every(isWhole);
  if (bridged)
    return unlessUnread(unread, { ok: true, detail: msg("Copied straight from the providers"), byFairlead: true });
  if (!flow.works)
    return { ok: null, detail: withLack(msg("Works were not read"), flow.facts.ofService(HUB, "Work").unknown) };
  const carried = links.flatMap((link) => (stage === "collected" ? link.provider.collected : link.dispatched) ?? []);
  const upToHere = (found: Break) => found.stage === "collected" || found.stage === stage;
  const filled = carried.filter(({ slice }) => hasReady(slice)).length;
  const nothingToCarry =
    links.every(({ provider }) => provider.ready === 0) && flow.providers.some(({ ready }) => ready);
  return unlessUnread(unread, {
    ok: !links.some((link) => link.breaks().some(upToHere)) && (filled > 0 || nothingToCarry || unread.length > 0),
    detail:
      stage === "collected"
        ? msg("{count, plural, one {# slice} other {# slices}} in Works on the control plane", { count: filled })
        : msg("{count, plural, one {# slice} other {# slices}} in Works for this cluster", { count: filled }),
  });
}

function inConsumer(consumer: Consumer): Observation {
  const { links, service, slices, expected } = consumer;
  if (!slices || service === undefined) return unreadConsumer(consumer);
  const copies = links.flatMap((link) => link.copies ?? []).filter(({ slice }) => hasReady(slice));
  return unlessUnread(
    links.map(({ provider }) => provider).filter(({ sources }) => !sources),
    {
      ok: service !== null && links.every(isWhole) && expected !== 0,
      detail: service
        ? msg("The Service and {count, plural, one {# copy} other {# copies}}", { count: copies.length })
        : msg("No Service and {count, plural, one {# copy} other {# copies}}", { count: copies.length }),
      byFairlead: copies.some(({ writer }) => writer === "fairlead"),
    },
  );
}

function atKubeProxy(consumer: Consumer): Observation {
  const { supply, dead, unverified, links } = consumer;
  if (supply === "unread") return unreadConsumer(consumer);
  const short = supply === "none" || supply === "terminating" || Boolean(dead) || !links.every(isWhole);
  const unsure = Boolean(unverified) || links.some(({ provider }) => !provider.verified);
  return { ok: short ? false : unsure || supply !== "live" ? null : true, detail: consumerTally(consumer) };
}

function observe(flow: Flow, consumer: Consumer, hop: Hop): Observation {
  const { declaration } = flow;
  if (hop === "declared")
    return { ok: true, detail: mechanismOf(flow).viewing.whyConsumer(declaration, consumer.cluster) };
  if (isExternalName(declaration.service) && hop !== "delivered")
    return { ok: true, detail: msg("Not needed for an ExternalName Service") };
  switch (hop) {
    case "backends":
      return inProviders(flow);
    case "collected":
    case "dispatched":
      return onControlPlane(flow, consumer, hop);
    case "delivered":
      return inConsumer(consumer);
    case "usable":
      return atKubeProxy(consumer);
    case "network":
      return { ok: null, detail: msg("Cannot be seen from the APIs") };
  }
}

export function hopsOf(flow: Flow, consumer: Consumer, findings: Finding[]): HopView[] {
  const felt = findings.filter((finding) => affects(finding, consumer.cluster));
  const explained = felt.some(({ converging, severity }) => converging || severity === "error");
  const hubUnread = isHubUnread(flow, felt);
  let failedEarlier = false;
  return mechanismOf(flow).viewing.hops.map((hop): HopView => {
    if (hasInternalError({ findings }))
      return { hop, state: "unknown", detail: msg("Not checked"), byFairlead: false, warned: false };
    const { ok, detail, byFairlead = false } = observe(flow, consumer, hop);
    const causes = felt.filter((finding) => finding.hop === hop && isCause(finding) && lowersHealth(finding));
    const error = causes.find(({ severity }) => severity === "error");
    const result = (state: HopView["state"], detail: Text): HopView => {
      failedEarlier ||= state === "failed";
      return {
        hop,
        state,
        detail,
        byFairlead: byFairlead && state === "passed",
        warned: !error && causes.length > 0,
      };
    };
    // A test went the whole way, so its result stands whatever failed earlier. A pass hides no error of this hop.
    const test = hop === "network" && standingResult(flow, consumer.cluster);
    if (test && (!error || test.state === "failed"))
      return result(test.state === "passed" || test.state === "failed" ? test.state : "unknown", test.summary);
    if (error) return result("failed", hop === "usable" ? detail : CATALOGUE[error.code].title);
    if (ok === false && failedEarlier)
      return result("waiting", hop === "usable" ? detail : msg("Not checked: an earlier step failed"));
    if (ok === false) return explained ? result("waiting", msg("Not there yet")) : result("failed", detail);
    return result(ok && !(hop === "declared" && hubUnread) ? "passed" : "unknown", detail);
  });
}
