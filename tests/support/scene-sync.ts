import { ageing } from "@/core/flow/ages";
import { inLanguage } from "@/core/language/text";
import { planFor } from "@/server/sync/planning";
import { NOW } from "./scene";

export const planOf = (scene, { graceMs = 0, ...options } = {}) =>
  inLanguage(
    planFor(
      scene.fleet(),
      { ...scene.id, kind: scene.mechanism === "mcs" ? "MultiClusterService" : "ServiceImport" },
      NOW,
      {
        ages: ageing({ now: NOW, graceMs, watched: false }),
        ...options,
      },
    ).plan,
  );

export const stepsOf = ({ changes }) =>
  changes.map(({ action, kind, cluster, via }) => `${action} ${kind} ${via === "work" ? "for" : "in"} ${cluster}`);

export const holdsOf = ({ holds }) => holds.map(({ code, cluster }) => (cluster ? `${code}@${cluster}` : code));

export function merge(target, patch) {
  if (typeof patch !== "object" || Array.isArray(patch)) return patch;
  const merged = { ...target };
  for (const [key, value] of Object.entries(patch)) {
    if (value === null) delete merged[key];
    else merged[key] = merge(merged[key], value);
  }
  return merged;
}

export const targetOf = (scene, { cluster, kind, namespace, name }) =>
  scene.find(cluster, kind, ({ metadata }) => metadata.name === name && metadata.namespace === namespace)[0];

/** Makes the plan's writes in the scene, and refuses those that an apiserver would. */
export function applyPlan(scene, plan, afterEach = () => {}) {
  for (const { write } of plan.changes) {
    const current = targetOf(scene, write);
    if (write.verb === "create" ? current : current?.metadata.uid !== write.expect.uid)
      throw new Error(`Conflict on ${write.verb} of ${write.name}`);
    if (write.verb === "delete") scene.remove(write.cluster, write.kind, (object) => object === current);
    else
      scene.add(
        write.cluster,
        write.verb === "patch"
          ? merge(current, write.body)
          : merge(write.body, current ? { metadata: { uid: current.metadata.uid } } : {}),
      );
    afterEach();
  }
  return scene;
}

export const synced = (scene) => applyPlan(scene.optIn(), planOf(scene));
