import { sortBy } from "es-toolkit";
import type { Feed, FeedPage, State } from "../api/types";
import type { Diagnosis } from "../diagnosis/diagnose";
import { getOrCreate } from "../util/collections";
import { memo } from "../util/memo";
import { worse } from "./states";
import { strandsOf } from "./strands";
import { addTo, noCounts } from "./totals";

/** A feed has three states, so one with a warning or an open gap counts as unknown. */
const narrowed = (state: State): Feed["state"] => (state === "passed" || state === "failed" ? state : "unknown");

const allFeeds = memo((diagnoses: readonly Diagnosis[]): Feed[] => {
  const feeds = new Map<string, Feed>();
  for (const diagnosis of sortBy(diagnoses, [({ flow: { id } }) => `${id.namespace} ${id.name}`]))
    for (const { provider, consumer, state, ...counts } of strandsOf(diagnosis)) {
      const feed = getOrCreate(
        feeds,
        `${provider} ${consumer}`,
        (): Feed => ({
          provider,
          consumer,
          services: [],
          endpoints: 0,
          state: "passed",
          serviceCount: 0,
          ...noCounts(),
        }),
      );
      const { flow, health } = diagnosis;
      feed.serviceCount = feed.services.push({ ...flow.id, state: narrowed(state), health, ...counts });
      feed.endpoints += counts.expected ?? 0;
      feed.state = narrowed(worse(feed.state, state));
      addTo(feed, counts);
    }
  return sortBy([...feeds.values()], ["provider", "consumer"]);
});

const troubledFirst = <T extends { state: string }>(items: T[]) =>
  [...items].sort((a, b) => Number(a.state === "passed") - Number(b.state === "passed"));

export function feedsOf(
  diagnoses: readonly Diagnosis[],
  { cluster, limit }: { cluster?: string; limit?: number },
): FeedPage {
  const all = allFeeds(diagnoses);
  const worstBy = (role: "provider" | "consumer") => {
    const worst = new Map<string, Feed["state"]>();
    for (const feed of all) worst.set(feed[role], narrowed(worse(worst.get(feed[role]) ?? "passed", feed.state)));
    return Object.fromEntries(worst);
  };
  const chosen = all.filter(({ provider, consumer }) => !cluster || provider === cluster || consumer === cluster);
  return {
    feeds: (limit === undefined ? chosen : troubledFirst(chosen).slice(0, limit)).map((feed) => ({
      ...feed,
      services: troubledFirst(feed.services).slice(0, limit),
    })),
    total: chosen.length,
    providers: worstBy("provider"),
    consumers: worstBy("consumer"),
  };
}
