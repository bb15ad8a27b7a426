import { lookup } from "node:dns/promises";
import { getOrCreate, sortedUnique } from "@/core/util/collections";

export const REFRESH_MS = 30_000;

interface Entry {
  addresses?: string[];
  askedAt: number;
}

/** The addresses of load balancers that have only a name. HAProxy does not resolve a server that is added as it runs. */
export class Hostnames {
  private readonly entries = new Map<string, Entry>();

  constructor(private readonly onChange: () => void) {}

  /** Answers from a cache, and refreshes an old entry in the background. A failed lookup keeps the last answer. */
  resolve = (hostname: string) => {
    const entry = getOrCreate(this.entries, hostname, (): Entry => ({ askedAt: 0 }));
    if (Date.now() - entry.askedAt > REFRESH_MS / 2) void this.refresh(hostname, entry);
    return entry.addresses;
  };

  forgetUnused(): void {
    for (const [hostname, { askedAt }] of this.entries) {
      if (Date.now() - askedAt > 10 * REFRESH_MS) this.entries.delete(hostname);
    }
  }

  private async refresh(hostname: string, entry: Entry): Promise<void> {
    entry.askedAt = Date.now();
    const addresses = await lookup(hostname, { all: true }).then(
      (found) => sortedUnique(found.map(({ address }) => address)),
      () => entry.addresses ?? [],
    );
    if (addresses.join() === entry.addresses?.join()) return;
    entry.addresses = addresses;
    this.onChange();
  }
}
