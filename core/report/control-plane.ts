import type { ServiceReport } from "../api/types";
import { type Finding, hasInternalError, isHubUnread } from "../findings/finding";
import { HUB } from "../fleet/reader";
import { isDeclared } from "../flow/declaration";
import type { Flow } from "../flow/types";
import { msg } from "../language/text";
import { mechanismOf } from "../mechanisms";
import { blamedOn, stateOfBlame } from "./blame";
import { unreadView } from "./unread";

export function controlPlaneView(flow: Flow, findings: Finding[]): ServiceReport["controlPlane"] {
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
  return {
    name,
    title: viewing.hubTitle(flow, findings),
    state: stateOfBlame(blamed) ?? (unreadable || (carries && !works) ? "unknown" : observed),
    atFault: blamed.length > 0,
    unread: unreadable ? unreadView(facts.ofService(HUB, id.kind).unknown) : undefined,
    lines: isDeclared(declaration) ? viewing.hubLines(flow, findings, blamed[0]) : [msg("No declaration")],
  };
}
