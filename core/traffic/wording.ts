import { uniq } from "es-toolkit";
import { msg, type Text } from "../language/text";
import { listed, sentences } from "../language/words";
import { groupBy, sortedUnique } from "../util/collections";
import { type Fault, type FaultKind, faultsOf, hasFailed, outcomeOf } from "./faults";
import type { Circumstances, Obstacle, TrafficTest } from "./record";

// A result is told in the past tense, as it is still shown when things have changed.

function dnsFault({ consumer, lookup }: TrafficTest): Text {
  const [name, addresses] = [lookup?.dnsName, listed(lookup?.addresses ?? [])];
  if (lookup?.outcome === "no-server")
    return msg("DNS failed in {consumer}: its name server gave no answer.", { consumer });
  if (lookup?.outcome === "not-found")
    return msg("DNS failed in {consumer}: {name} was not found.", { consumer, name });
  return lookup?.lacking.length
    ? msg("DNS failed in {consumer}: {name} resolved to {addresses}, and not to {lacking}.", {
        consumer,
        name,
        addresses,
        lacking: listed(lookup.lacking),
      })
    : msg("DNS failed in {consumer}: {name} resolved to {addresses}, which no Service can have.", {
        consumer,
        name,
        addresses,
      });
}

/** A provider's silence means something else where it is the consumer itself, or is known to be down. */
type Case = FaultKind | "cut-off-inside" | "cut-off-down";

function caseOf({ consumer, down }: TrafficTest, { kind, provider = "" }: Fault): Case {
  if (kind !== "cut-off") return kind;
  return provider === consumer ? "cut-off-inside" : down.includes(provider) ? "cut-off-down" : kind;
}

function sentenceOf(test: TrafficTest, which: Case, faults: Fault[]): Text {
  const failed = faults.flatMap((fault) => fault.failed);
  const { consumer } = test;
  const [providers, count] = [listed(faults.map(({ provider }) => provider)), faults.length];
  const ports = listed(uniq(failed.map(({ port }) => port)));
  const addresses = listed(uniq(failed.map(({ address }) => address)));
  const how = failed.every(({ outcome }) => outcome === "timeout") ? "timeout" : "other";
  switch (which) {
    case "dns":
      return dnsFault(test);
    case "cut-off":
      return msg(
        "Connections from {consumer} to the Pods of {providers} {how, select, timeout {timed out} other {found no way}}: the pod networks are not joined, or a policy drops the traffic.",
        { consumer, providers, how },
      );
    case "cut-off-inside":
      return msg(
        "The Pods of {consumer} did not answer from within {consumer}: a policy drops the traffic, or its own pod network is broken.",
        { consumer },
      );
    case "cut-off-down":
      return msg(
        "{providers} {count, plural, =1 {was down, and its} other {were down, and their}} Pods did not answer {consumer} either.",
        { providers, count, consumer },
      );
    case "patchy":
      return msg(
        "From {consumer}, {addresses} in {providers} did not answer on port {ports}, though the networks are joined: a policy drops the traffic, or a Node is cut off.",
        { consumer, addresses, providers, ports },
      );
    case "refused":
      return msg("Pods of {providers} refused port {ports}: nothing listens on the target port.", { providers, ports });
    case "kube-proxy":
      return msg(
        "In {consumer} the Pods answered and the cluster IP did not, on port {ports}: {doubt, select, unread {its EndpointSlices, which could not be read, are missing, or } local {internalTrafficPolicy is Local and the test's Node has no such Pod, or } other {}}kube-proxy does not forward the calls.",
        { consumer, ports, doubt: test.doubt },
      );
    case "cluster-ip":
      return msg(
        "In {consumer} calls to the cluster IP failed on port {ports}: the cause is an endpoint that was not tried, or kube-proxy.",
        { consumer, ports },
      );
    case "starved":
      return msg("Calls to the Service failed in {consumer}, which had no endpoints or had dead ones.", { consumer });
  }
}

export const describeFaults = (test: TrafficTest, faults: Fault[]): Text =>
  sentences(
    ...[...groupBy(faults, (fault) => caseOf(test, fault))].map(([which, all]) => sentenceOf(test, which, all)),
  );

const FIXES: Record<Case, Text> = {
  dns: msg("Look at the Pods and logs of the cluster's DNS, and at any policy that keeps Pods from reaching it."),
  "cut-off": msg(
    "Join the pod networks, as with Submariner, Cilium Cluster Mesh or routes. If they are joined, look at the firewalls and NetworkPolicies on the way.",
  ),
  "cut-off-inside": msg("Look at the NetworkPolicies of the namespace, and at the cluster's network plugin."),
  "cut-off-down": msg("Drain the provider until it is back."),
  patchy: msg("Look at the NetworkPolicies of those Pods, and at the Nodes that they run on."),
  refused: msg(
    "Set the Service's targetPort to the port that the Pods listen on, and have them listen on their own address and not only on localhost. Some network plugins refuse what a NetworkPolicy forbids.",
  ),
  "kube-proxy": msg("Look at the Pods and logs of kube-proxy in the consumer, or of what stands in its place."),
  "cluster-ip": msg("Call the other endpoints from the consumer. If all answer, look at the logs of kube-proxy."),
  starved: msg("Mend the earlier step first."),
};

export const fixFor = (test: TrafficTest, faults: Fault[]): Text =>
  sentences(
    test.doubt === "unread" &&
      faults.some(({ provider }) => !provider) &&
      msg("First check that the Service and its EndpointSlices are in {consumer}, which could not be read.", {
        consumer: test.consumer,
      }),
    ...uniq(faults.map((fault) => FIXES[caseOf(test, fault)])),
    msg("Then test again."),
  );

const OBSTACLES: Record<Obstacle["why"], Text> = {
  image: msg("the image cannot be pulled"),
  quota: msg("a quota leaves no room for the Pod"),
  admission: msg("the cluster refused the Pod"),
  node: msg("the Pod got no Node to run on"),
  pod: msg("the Pod gave no report"),
  deleted: msg("the Pod was deleted before it reported"),
  time: msg("the Pod did not finish in time"),
  work: msg("Karmada did not report on the Pod in its Work"),
  access: msg("the Pod could not be created or read"),
};

function partialResult({ consumer, sidecar, untried, connections }: TrafficTest): Text {
  if (sidecar)
    return msg("Nothing failed in {consumer}, which proves little: the sidecar {sidecar} accepts connections itself.", {
      consumer,
      sidecar,
    });
  return connections.length === 0
    ? msg("The name resolved in {consumer}, and there was no TCP port to connect to.", { consumer })
    : msg("Nothing failed in {consumer}, but no Pod of {providers} could be tried.", {
        consumer,
        providers: listed(untried),
      });
}

const providersTried = ({ connections }: TrafficTest) =>
  sortedUnique(connections.flatMap(({ provider }) => provider ?? []));

/** The sentence that a test ends in. */
export function verdictOfTest(test: TrafficTest): Text {
  const { consumer, obstacle = { why: "pod" }, connections } = test;
  switch (outcomeOf(test)) {
    case "not-tested":
      return msg("Could not test from {consumer}: {cause}.", { consumer, cause: OBSTACLES[obstacle.why] });
    case "failed":
      return describeFaults(test, faultsOf(test));
    case "partial":
      return partialResult(test);
    case "passed":
      return msg(
        "All answered from {consumer}: the name{front, select, true {, the cluster IP} other {}} and the Pods of {providers}.",
        { consumer, front: connections.some(({ provider }) => !provider), providers: listed(providersTried(test)) },
      );
  }
}

export const policyCaveat = ({ policies }: Pick<Circumstances, "policies">): Text | false =>
  policies.length > 0 &&
  msg(
    "{count, plural, =1 {The NetworkPolicy {policies} tells} other {The NetworkPolicies {policies} tell}} Pods apart by label or namespace, so real clients may fare differently from the test's Pod.",
    { count: policies.length, policies: listed(policies) },
  );

/** What a test leaves out, and what may make it differ from real calls. */
export const caveatsOf = (circumstances: Circumstances): Text[] =>
  [
    policyCaveat(circumstances),
    circumstances.protocols.length > 0
      ? msg("The Service also uses {protocols}, which the test leaves out.", {
          protocols: listed(circumstances.protocols),
        })
      : msg("Only TCP is tested, and not UDP or SCTP."),
  ].filter((caveat) => caveat !== false);

/** What decides a drain: a provider that is down, and whose Pods still serve. */
export function survivorNote(test: TrafficTest): Text | false {
  const alive = test.down.filter((cluster) => {
    const tried = test.connections.filter(({ provider }) => provider === cluster);
    return !test.sidecar && tried.length > 0 && !tried.some(hasFailed);
  });
  return (
    alive.length > 0 &&
    msg(
      "The Pods of {providers} answered although {count, plural, =1 {its apiserver was} other {their apiservers were}} out of reach, so a drain would take working endpoints away.",
      { providers: listed(alive), count: alive.length },
    )
  );
}
