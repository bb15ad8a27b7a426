import { labelSelector } from "@/core/objects/meta";
import { matchesSelector } from "@/core/objects/selectors";
import { type Affinity, conditionIn, type Resource, type Target } from "../resource";
import type { Need } from "../switches";
import { HUB, type World } from "../world";

export const CONTROLLERS: Need = { part: "controllers" };

const clusterNamed = (world: World, name: string) => world.get(HUB, "Cluster", undefined, name);

export const clusterNames = (world: World) => world.all(HUB, "Cluster").map(({ metadata }) => metadata.name);

export const isReady = (world: World, name: string) =>
  conditionIn(clusterNamed(world, name), "Ready")?.status === "True";

export const isPull = (world: World, name: string) => clusterNamed(world, name)?.spec?.syncMode === "Pull";

/** The Karmada process that talks to a member: its agent in Pull mode, and otherwise the controller manager. */
export const processFor = (world: World, cluster: string): Need =>
  isPull(world, cluster) ? { part: "agent", cluster } : CONTROLLERS;

/** In a MultiClusterService, an empty list of clusters means every cluster. */
export const namedOrAll = (world: World, targets: Target[] | undefined) =>
  targets?.length ? targets.map(({ name }) => name) : clusterNames(world);

export const hasAffinity = ({ metadata: { name, labels = {} } }: Resource, affinity: Affinity = {}) =>
  !affinity.exclude?.includes(name) &&
  (!affinity.clusterNames?.length || affinity.clusterNames.includes(name)) &&
  (!affinity.labelSelector || matchesSelector(labels, labelSelector.parse(affinity.labelSelector)));
