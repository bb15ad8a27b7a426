import { groupOf, KINDS, type Kind } from "@/core/objects/kinds";
import { KARMADA_KINDS } from "../crds";

interface Entry {
  /** The key and the value are in Base64, as etcd's JSON gateway sends and takes them. */
  key: string;
  value?: string;
  mod_revision: string;
}

const base64 = (text: string) => Buffer.from(text).toString("base64");

/** Where an apiserver stores a kind. Only CRDs and custom resources have their API group in the key. */
function folderOf(kind: Kind): string {
  const { apiVersion, plural } = KINDS[kind];
  if (kind === "Service") return "services/specs";
  const hasGroup = kind === "CustomResourceDefinition" || KARMADA_KINDS.includes(kind);
  return hasGroup ? `${groupOf(apiVersion)}/${plural}` : plural;
}

/** The keys of one apiserver in etcd, read and written without that apiserver. */
export class EtcdKeys {
  constructor(
    private readonly port: number,
    private readonly prefix: string,
  ) {}

  /** Saves the keys as they are now, and returns a function that puts them back and deletes all others. */
  async save(): Promise<() => Promise<void>> {
    const saved = await this.read();
    return async () => {
      const current = await this.read();
      // One key at a time, as an apiserver expects each change to have a revision of its own.
      for (const key of current.keys()) if (!saved.has(key)) await this.call("deleterange", { key });
      for (const [key, value] of saved) if (current.get(key) !== value) await this.call("put", { key, value });
    };
  }

  /** The resourceVersions of all stored objects, by kind. One request here costs far less than a list of each kind. */
  async revisions(): Promise<(kind: Kind) => string[]> {
    const entries = (await this.entries({ keys_only: true })).map(({ key, mod_revision }) => ({
      key: Buffer.from(key, "base64").toString(),
      revision: mod_revision,
    }));
    return (kind) => {
      const folder = `${this.prefix}/${folderOf(kind)}/`;
      return entries.filter(({ key }) => key.startsWith(folder)).map(({ revision }) => revision);
    };
  }

  /** Stores an object of a namespace as it is. Its revision is etcd's to give. */
  async put(object: { kind: Kind; metadata: { namespace: string; name: string } }): Promise<void> {
    const { kind, metadata } = object;
    const key = `${this.prefix}/${folderOf(kind)}/${metadata.namespace}/${metadata.name}`;
    const value = JSON.stringify({ ...object, metadata: { ...metadata, resourceVersion: undefined } });
    await this.call("put", { key: base64(key), value: base64(value) });
  }

  private async read() {
    return new Map((await this.entries()).map(({ key, value }) => [key, value]));
  }

  private async entries(options: { keys_only?: true } = {}): Promise<Entry[]> {
    // "0" is the character after "/", so this range is every key under the prefix.
    const range = { key: base64(`${this.prefix}/`), range_end: base64(`${this.prefix}0`) };
    return (await this.call("range", { ...range, ...options })).kvs ?? [];
  }

  private async call(method: "range" | "put" | "deleterange", body: object): Promise<{ kvs?: Entry[] }> {
    const url = `http://127.0.0.1:${this.port}/v3/kv/${method}`;
    const response = await fetch(url, { method: "POST", body: JSON.stringify(body) });
    if (!response.ok) throw new Error(`The lab's etcd refused a ${method}: ${await response.text()}`);
    return response.json();
  }
}
