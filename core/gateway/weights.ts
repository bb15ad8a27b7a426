import type { Backends, IsUp, Target } from "./types";

const MAX_WEIGHT = 256;

export interface Weighted {
  cluster: string;
  target: Target;
  weight: number;
}

/**
 * Weights that give each cluster a share by its endpoints, spread over its targets that are up. So neither the number
 * of a cluster's Nodes nor the loss of one changes its share.
 */
export function weigh(clusters: readonly Backends[], isUp: IsUp): Weighted[] {
  const shares = clusters.map(({ cluster, endpoints, targets }) => {
    const up = new Set(targets.filter((target) => isUp(cluster, target)));
    return targets.map((target) => ({
      cluster,
      target,
      share: up.has(target) ? (target.endpoints ?? endpoints / up.size) : 0,
    }));
  });
  const largest = shares.flat().reduce((most, { share }) => Math.max(most, share), 0);
  return shares.flatMap((ofCluster) => {
    // The running total is rounded, so that many small shares still add up to the cluster's.
    let [exact, given] = [0, 0];
    return ofCluster.map(({ cluster, target, share }) => {
      // A target that is down gets no traffic anyway. It keeps a weight so that it takes traffic as soon as it is up
      // again.
      if (share === 0) return { cluster, target, weight: 1 };
      exact += (share / largest) * MAX_WEIGHT;
      const weight = Math.min(Math.max(Math.round(exact), 1) - given, MAX_WEIGHT);
      given += weight;
      return { cluster, target, weight };
    });
  });
}
