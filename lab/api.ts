import { isKind, KINDS, type Kind, type ObjectOf, parseObject } from "@/core/objects/kinds";
import { statusOf } from "@/server/expected-error";
import type { ApiClient } from "@/server/kube/client";
import { listAll } from "@/server/kube/list";
import { objectPath, type Query, resourcePath } from "@/server/kube/paths";

export interface Manifest {
  apiVersion?: string;
  kind: string;
  metadata: { name: string; namespace?: string; [field: string]: unknown };
  [field: string]: unknown;
}

export const ignore404 = (error: unknown) => {
  if (statusOf(error) !== 404) throw error;
  return undefined;
};

export const withApiVersion = (manifest: Manifest) => ({
  apiVersion: isKind(manifest.kind) ? KINDS[manifest.kind].apiVersion : "v1",
  ...manifest,
});

/** Plain reads and writes on one apiserver, for staging and checking. */
export class Api {
  constructor(readonly client: ApiClient) {}

  /** Creates the object, or replaces the one of its name. */
  async put(manifest: Manifest): Promise<void> {
    const body = withApiVersion(manifest);
    const {
      kind,
      apiVersion,
      metadata: { namespace, name },
    } = body;
    const collection = resourcePath(
      apiVersion,
      isKind(kind) ? KINDS[kind].plural : `${kind.toLowerCase()}s`,
      namespace,
    );
    for (let attempt = 1; ; attempt++) {
      const current = await this.client
        .request<{ metadata: { resourceVersion: string } }>("GET", `${collection}/${name}`)
        .catch(ignore404);
      try {
        if (current)
          await this.client.request("PUT", `${collection}/${name}`, {
            body: { ...body, metadata: { ...body.metadata, resourceVersion: current.metadata.resourceVersion } },
          });
        else await this.client.request("POST", collection, { body });
        return;
      } catch (error) {
        if (attempt > 5 || !(statusOf(error) === 409 || (current && statusOf(error) === 404))) throw error;
      }
    }
  }

  async get<K extends Kind>(kind: K, namespace: string | undefined, name: string): Promise<ObjectOf<K> | undefined> {
    const raw = await this.client.request<object>("GET", objectPath(kind, namespace, name)).catch(ignore404);
    return raw && parseObject(kind, raw);
  }

  async list<K extends Kind>(kind: K, query: Query = {}): Promise<ObjectOf<K>[]> {
    return (await listAll(this.client, kind, query)).objects as ObjectOf<K>[];
  }

  async patch(kind: Kind, namespace: string | undefined, name: string, body: object, subresource = ""): Promise<void> {
    await this.client.request("PATCH", `${objectPath(kind, namespace, name)}${subresource && `/${subresource}`}`, {
      body,
    });
  }

  async delete(kind: Kind, namespace: string | undefined, name: string): Promise<void> {
    await this.client
      .request("DELETE", objectPath(kind, namespace, name), { body: { gracePeriodSeconds: 0 } })
      .catch(ignore404);
  }
}
