/** Up to this many clusters fit on a screen, and keep their places. */
const FITS_ON_SCREEN = 8;

/** Where some would be out of sight, those are the healthy ones. */
export const troubledFirst = (clusters: string[], isTroubled: (cluster: string) => boolean) =>
  clusters.length <= FITS_ON_SCREEN
    ? clusters
    : [...clusters.filter(isTroubled), ...clusters.filter((cluster) => !isTroubled(cluster))];
