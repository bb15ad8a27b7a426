const namesOf = (targets = []) => targets.map(({ name }) => name);

/**
 * The two ways to share a Service. `sharing` reads the clusters that Karmada really uses, which may lag behind the last
 * edit.
 */
export const MECHANISMS = [
  {
    kind: "MultiClusterService",
    prefix: "",
    declare: (app, sharing) => app.share(sharing),
    async sharing(hub, { namespace, name }) {
      const { spec } = await hub.get("MultiClusterService", namespace, name);
      return { providers: namesOf(spec.providerClusters), consumers: namesOf(spec.consumerClusters) };
    },
  },
  {
    kind: "ServiceImport",
    prefix: "derived-",
    declare: (app, sharing) => app.exportAndImport(sharing),
    async sharing(hub, { namespace, name }) {
      const placed = async (kind) =>
        namesOf((await hub.get("ResourceBinding", namespace, `${name}-${kind}`)).spec.clusters);
      return { providers: await placed("serviceexport"), consumers: await placed("serviceimport") };
    },
  },
];
