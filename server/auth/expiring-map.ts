/** Forgets an entry after a fixed time, and the oldest when it is full. */
export class ExpiringMap<Value> {
  private readonly entries = new Map<string, { value: Value; until: number }>();

  constructor(
    private readonly lifetimeMs: number,
    private readonly capacity = 10_000,
  ) {}

  get(key: string): Value | undefined {
    const entry = this.entries.get(key);
    return entry && performance.now() < entry.until ? entry.value : undefined;
  }

  set(key: string, value: Value): Value {
    const now = performance.now();
    this.entries.delete(key);
    for (const [oldest, { until }] of this.entries) {
      if (now < until && this.entries.size < this.capacity) break;
      this.entries.delete(oldest);
    }
    this.entries.set(key, { value, until: now + this.lifetimeMs });
    return value;
  }

  delete(key: string): void {
    this.entries.delete(key);
  }
}
