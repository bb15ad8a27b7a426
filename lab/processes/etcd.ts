interface Entry {
  /** The key and the value are in Base64, as etcd's JSON gateway sends and takes them. */
  key: string;
  value?: string;
}

const base64 = (text: string) => Buffer.from(text).toString("base64");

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

  private async read() {
    // "0" is the character after "/", so this range is every key under the prefix.
    const range = { key: base64(`${this.prefix}/`), range_end: base64(`${this.prefix}0`) };
    const { kvs = [] } = await this.call("range", range);
    return new Map(kvs.map(({ key, value }) => [key, value]));
  }

  private async call(method: "range" | "put" | "deleterange", body: object): Promise<{ kvs?: Entry[] }> {
    const url = `http://127.0.0.1:${this.port}/v3/kv/${method}`;
    const response = await fetch(url, { method: "POST", body: JSON.stringify(body) });
    if (!response.ok) throw new Error(`The lab's etcd refused a ${method}: ${await response.text()}`);
    return response.json();
  }
}
