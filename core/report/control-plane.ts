import type { ServiceReport, State } from "../api/types";
import type { Diagnosis } from "../diagnosis/diagnose";
import { type Finding, hasInternalError, isHubUnread } from "../findings/finding";
import { HUB } from "../fleet/reader";
import { isDeclared } from "../flow/declaration";
import type { Flow } from "../flow/types";
import { msg } from "../language/text";
import { mechanismOf } from "../mechanisms";
import { blamedOn, stateOfBlame } from "./blame";
import { provenState } from "./health";
import { lackedRight } from "./lacked-right";
import { unreadView } from "./unread";

/** Where users read the control plane's own slices, its node stands for those, and suffers as a consumer does. */
function stateOfSlices(flow: Flow, findings: Finding[]): State | undefined {
  if (!mechanismOf(flow).viewing.hubCopiesOf) return undefined;
  if (findings.some(({ hop, severity }) => hop === "collected" && severity === "error")) return "failed";
  return flow.providers.every(({ verified }) => verified) ? undefined : "unknown";
}

export function controlPlaneView(diagnosis: Diagnosis): ServiceReport["controlPlane"] {
  const { flow, findings } = diagnosis;
  const { facts, id, declaration, works } = flow;
  const name = facts.fleet.controlPlane;
  if (hasInternalError({ findings }))
    return { name, title: name, state: "unknown", atFault: false, lines: [msg("Not checked")] };
  const blamed = blamedOn(flow, findings, "control-plane");
  const unreadable = isHubUnread(flow, findings);
  const { viewing } = mechanismOf(flow);
  const carries = declaration.inEffect && viewing.showsWorks;
  const observed = findings.some(({ converging, hop }) => converging && (hop === "declared" || hop === "collected"))
    ? "waiting"
    : "passed";
  const lack = viewing.hubKinds
    .filter((kind) => kind !== "Cluster" && (carries || kind !== "Work"))
    .map((kind) => lackedRight(facts.ofService(HUB, kind).unknown))
    .find(Boolean);
  const lines = isDeclared(declaration) ? viewing.hubLines(flow, findings, blamed[0]) : [msg("No declaration")];
  return {
    name,
    title: viewing.hubTitle(flow, findings),
    state:
      stateOfBlame(blamed) ??
      stateOfSlices(flow, findings) ??
      (unreadable || (carries && !works) ? "unknown" : provenState(diagnosis, observed)),
    atFault: blamed.length > 0,
    unread: unreadable ? unreadView(facts.ofService(HUB, id.kind).unknown) : undefined,
    lines: lack ? [...lines, lack] : lines,
  };
}
