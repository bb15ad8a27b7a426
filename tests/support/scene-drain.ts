import { propose } from "@/core/change/propose";
import { diagnose } from "@/core/diagnosis/diagnose";
import { HUB } from "@/core/fleet/reader";
import { mayCommit } from "@/core/form/proposal";
import { inLanguage } from "@/core/language/text";
import { withWholeLists } from "@/server/change/list-patch";
import { policy } from "./manifests";
import { isCopy, isWork, NOW, scene } from "./scene";
import { merge } from "./scene-sync";

// Drains in a scene, whose writes are applied as an apiserver would.

/** `placement` is that of the export's policy. */
export function drainable({ placement, ...options } = {}) {
  const base = scene({ pods: { a: 2, b: 1 }, consumers: ["c"], ...options });
  return base.mechanism === "import" ? base.add(HUB, policy("ServiceExport", placement ?? base.providers)) : base;
}

/** The object that a drain edits. */
export const edited = (base) =>
  base.find(HUB, base.mechanism === "mcs" ? "MultiClusterService" : "PropagationPolicy")[0];

/** `siblings` are the names of the scene's other imports. */
export function proposal(base, type, cluster, siblings = []) {
  const fleet = base.fleet();
  const flows = () => siblings.map((name) => diagnose(fleet, { ...base.serviceId(), name }, NOW).flow);
  return inLanguage(propose(fleet, { type, cluster, id: base.serviceId() }, { author: "on-call", flows }, NOW));
}

/** Returns whether it was written. A drain's warnings are not accepted, and a restore's are. */
export function carryOut(base, type, cluster) {
  const { operations, checks } = proposal(base, type, cluster);
  if (!mayCommit(checks, type === "restore" ? checks.map(({ key }) => key) : [])) return false;
  for (const { verb, seen, body } of operations) {
    const isSeen = ({ metadata }) => metadata.uid === seen.metadata.uid;
    if (verb === "delete") base.remove(HUB, seen.kind, isSeen);
    else
      base.edit(
        HUB,
        seen.kind,
        (object) => Object.assign(object, merge(object, withWholeLists(JSON.parse(JSON.stringify(body)), object))),
        isSeen,
      );
  }
  return operations.length > 0;
}

/** What Karmada does once a provider has left. */
export function withdraw(base, provider) {
  const isTheirs = (slice) => isCopy(slice) && slice.metadata.name.includes(`${provider}-cart`);
  for (const cluster of [HUB, ...base.clusters]) base.remove(cluster, "EndpointSlice", isTheirs);
  return base.remove(
    HUB,
    "Work",
    (work) => isWork(provider, "ServiceExport")(work) || (isWork(provider)(work) && work.spec.suspendDispatching),
  );
}
