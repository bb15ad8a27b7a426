/** The page of a member. */
export const clusterPath = (cluster: string) => `/clusters/${encodeURIComponent(cluster)}`;
