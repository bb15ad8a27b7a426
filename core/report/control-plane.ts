import { CATALOGUE } from "../findings/catalogue";
import { type Finding, hasInternalError } from "../findings/finding";
import { HUB } from "../fleet/reader";
import { karmadaCopyName } from "../flow/copies";
import { linksOf } from "../flow/links";
import type { Carried, Flow } from "../flow/types";
import { bindingOf } from "../flow/works";
import { msg, type Text } from "../language/text";
import { count } from "../language/words";
import type { EndpointSlice } from "../objects/kubernetes";
import { hasReady, sameReadyEndpoints } from "../objects/slices";
import { targetsOf } from "../objects/works";
import { unique } from "../util/collections";
import { blamedOn, stateOfBlame } from "./blame";
import { addressesToCall, gatewayView } from "./gateway";
import type { ServiceReport } from "./types";
import { unreadView } from "./unread";

/** For each slice with something to share, whether a Work holds it as it is now. */
const carriedAmong = (sources: EndpointSlice[] = [], carried: Carried[] = [], prefix = "") =>
  sources
    .filter(hasReady)
    .map((source) =>
      carried.some(
        ({ slice }) => slice.metadata.name === prefix + source.metadata.name && sameReadyEndpoints(source, slice),
      ),
    );

function carryingLines(flow: Flow): Text[] {
  if (!flow.works) return [msg`Works were not read`];
  const collected = flow.providers.flatMap(({ verified, sources, collected }) =>
    verified ? carriedAmong(sources, collected) : [],
  );
  const dispatched = linksOf(flow).flatMap(({ provider, dispatched }) =>
    carriedAmong(provider.sources, dispatched, karmadaCopyName(flow.id, provider.cluster, "")),
  );
  const nothing = flow.providers.every(({ verified }) => verified) ? msg`Nothing to collect` : msg`Sources not read`;
  return [
    collected.length > 0
      ? msg`${collected.filter(Boolean).length} of ${count(collected.length, "slice")} collected`
      : nothing,
    ...(dispatched.length > 0
      ? [msg`${dispatched.filter(Boolean).length} of ${count(dispatched.length, "copy", "copies")} dispatched`]
      : []),
  ];
}

function controlPlaneLines(flow: Flow, findings: Finding[], cause: Finding | undefined): Text[] {
  const { mode, consumerServiceName, optedIn } = flow.declaration;
  if (mode === "load-balancer") {
    const addresses = addressesToCall(flow, findings);
    return addresses.length > 0 ? addresses.slice(0, 3) : [msg`No address`];
  }
  if (flow.declaration.plainHub && mode === "import")
    return [
      flow.declaration.serviceImport ? msg`Holds the import` : msg`Has no import`,
      optedIn ? msg`Fairlead copies the slices` : msg`Nothing copies the slices`,
    ];
  if (mode === "none") return [flow.declaration.mcs ? msg`Has no type to act on` : msg`No declaration`];
  const idle = findings.find(({ code, converging }) => code === "controller-not-running" && !converging);
  if (idle) return [msg`Its controller is not running`, ...(idle.covered ? [msg`Fairlead copies the slices`] : [])];
  const bound = unique(targetsOf(bindingOf(flow.facts, "Service", consumerServiceName))).length;
  const binding = flow.bindings ? msg`Bound to ${count(bound, "cluster")}` : msg`Bindings were not read`;
  if (cause) return [CATALOGUE[cause.code].title, ...carryingLines(flow)];
  // A Service that the engine writes itself has no binding, and lacks none.
  return flow.bindings && bound === 0 && optedIn ? carryingLines(flow) : [binding, ...carryingLines(flow)];
}

function titleOf(flow: Flow, findings: Finding[]): Text {
  if (flow.declaration.mode === "load-balancer") return gatewayView(flow, findings) ? msg`Gateway` : msg`Load balancer`;
  return flow.declaration.plainHub ? flow.facts.fleet.controlPlane : "Karmada";
}

export function controlPlaneView(flow: Flow, findings: Finding[]): ServiceReport["controlPlane"] {
  const { facts, id, declaration, works } = flow;
  const name = facts.fleet.controlPlane;
  if (hasInternalError({ findings }))
    return { name, title: name, state: "unknown", atFault: false, lines: [msg`Not checked`] };
  const blamed = blamedOn(flow, findings, "control-plane");
  const unreadable = findings.some(({ code, cluster }) => code === "cluster-unreadable" && cluster === name);
  const carries = !declaration.plainHub && (declaration.mode === "cross-cluster" || declaration.mode === "import");
  const observed = findings.some(({ converging, hop }) => converging && (hop === "declared" || hop === "collected"))
    ? "waiting"
    : "passed";
  return {
    name,
    title: titleOf(flow, findings),
    state: stateOfBlame(blamed) ?? (unreadable || (carries && !works) ? "unknown" : observed),
    atFault: blamed.length > 0,
    unread: unreadable ? unreadView(facts.ofService(HUB, id.kind).unknown) : undefined,
    lines: controlPlaneLines(flow, findings, blamed[0]),
  };
}
