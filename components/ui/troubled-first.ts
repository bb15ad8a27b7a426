/** Up to this many clusters fit on a screen, and keep their places. */
const FITS_ON_SCREEN = 8;

/** If the clusters do not all fit on the screen, those with problems come first. */
export const troubledFirst = (clusters: string[], isTroubled: (cluster: string) => boolean) =>
  clusters.length <= FITS_ON_SCREEN
    ? clusters
    : [...clusters.filter(isTroubled), ...clusters.filter((cluster) => !isTroubled(cluster))];
