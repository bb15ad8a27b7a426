import { Gauge, Registry } from "prom-client";
import type { ServiceId } from "@/core/fleet/service-id";
import { memo } from "@/core/util/memo";

export type Sample<Label extends string> = [labels: Record<Label, string>, value: number];

export const SERVICE_LABELS = ["kind", "service_namespace", "service"] as const;

export const serviceLabels = ({ kind, namespace = "", name = "" }: Partial<ServiceId>) => ({
  kind: kind ?? "",
  service_namespace: namespace,
  service: name,
});

/** Gauges that are worked out when they are scraped, so that a deleted service leaves no series behind. */
export class Gauges {
  readonly registry = new Registry();
  private scrape = {};

  render(): Promise<string> {
    this.scrape = {};
    return this.registry.metrics();
  }

  /** For what several gauges need: it is computed once, and they all show the same moment. */
  oncePerScrape<T>(compute: () => T): () => T {
    const ofScrape = memo(compute);
    return () => ofScrape(this.scrape);
  }

  add<Label extends string>(
    name: string,
    help: string,
    labelNames: readonly Label[],
    samples: () => Sample<Label>[],
  ): void {
    new Gauge({
      name: `fairlead_${name}`,
      help,
      labelNames,
      registers: [this.registry],
      collect() {
        this.reset();
        for (const [labels, value] of samples()) this.set(labels, value);
      },
    });
  }
}
