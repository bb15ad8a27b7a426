import { uniq } from "es-toolkit";
import { CLUSTERNET } from "@/core/objects/clusternet";
import { ANNOTATION } from "@/core/objects/keys";
import type { ServiceName } from "@/core/objects/meta";
import type { Lab } from "./lab";
import { App } from "./stage";

interface Options extends ServiceName {
  ready?: boolean;
  pods: Record<string, number>;
  /**
   * The import's namespace and name, if they differ from the export's. It then names the export by Clusternet's labels.
   */
  importAs?: ServiceName;
  /** The value of the import's consumers annotation. If it is left out, no import is created. */
  consumers?: string;
}

/** Exports a Service in members, and imports it on a hub that has none of Karmada's objects. */
export async function stageExport(lab: Lab, { importAs, consumers, pods, ...options }: Options): Promise<App> {
  const app = new App(lab, options);
  const { id } = app;
  for (const name of uniq([id.namespace, importAs?.namespace ?? id.namespace]))
    await Promise.all(
      [lab.hub, ...lab.members.map(lab.api)].map((api) => api.put({ kind: "Namespace", metadata: { name } })),
    );
  for (const [cluster, amount] of Object.entries(pods)) {
    await lab.api(cluster).put(app.service());
    await lab.api(cluster).put({ kind: "ServiceExport", metadata: { ...id } });
    await app.scale(cluster, amount);
  }
  if (consumers !== undefined) {
    const labels = importAs && { [CLUSTERNET.nameLabel]: id.name, [CLUSTERNET.namespaceLabel]: id.namespace };
    await lab.hub.put({
      kind: "ServiceImport",
      metadata: { ...(importAs ?? id), labels, annotations: { [ANNOTATION.consumers]: consumers } },
      spec: { type: "ClusterSetIP", ports: [{ name: "http", port: 80, protocol: "TCP" }] },
    });
  }
  return app;
}
