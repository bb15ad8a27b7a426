import { sortBy } from "es-toolkit";
import type { Feed, FeedPage } from "../api/types";
import type { Diagnosis } from "../diagnosis/diagnose";
import { affects, type Finding } from "../findings/finding";
import { linksOf } from "../flow/links";
import type { Link } from "../flow/types";
import { getOrCreate, sortedUnique } from "../util/collections";
import { memo } from "../util/memo";

const WORST_FIRST: Feed["state"][] = ["failed", "unknown", "passed"];
const worse = (a: Feed["state"] | undefined, b: Feed["state"]) =>
  a && WORST_FIRST.indexOf(a) < WORST_FIRST.indexOf(b) ? a : b;

function stateOf({ provider, consumer, copies }: Link, errors: Finding[]): Feed["state"] {
  const lacking = errors.some(
    (finding) => affects(finding, consumer) && (finding.providers?.includes(provider.cluster) ?? true),
  );
  return lacking ? "failed" : copies && provider.verified ? "passed" : "unknown";
}

const allFeeds = memo((diagnoses: readonly Diagnosis[]): Feed[] => {
  const byProvider = new Map<string, Map<string, Feed>>();
  for (const { flow, findings } of sortBy(diagnoses, [({ flow: { id } }) => `${id.namespace} ${id.name}`])) {
    const errors = findings.filter(({ severity }) => severity === "error");
    const as = {
      failed: { ...flow.id, state: "failed" },
      unknown: { ...flow.id, state: "unknown" },
      passed: { ...flow.id, state: "passed" },
    } as const;
    for (const link of linksOf(flow)) {
      const {
        consumer,
        provider: { cluster: provider, ready },
      } = link;
      if (provider === consumer || ready === 0) continue;
      const feed = getOrCreate(
        getOrCreate(byProvider, provider, () => new Map<string, Feed>()),
        consumer,
        (): Feed => ({ provider, consumer, services: [], endpoints: 0, state: "passed", serviceCount: 0 }),
      );
      const state = stateOf(link, errors);
      feed.serviceCount = feed.services.push(as[state]);
      feed.endpoints += ready ?? 0;
      feed.state = worse(feed.state, state);
    }
  }
  return sortedUnique(byProvider.keys()).flatMap((provider) =>
    sortBy([...(byProvider.get(provider)?.values() ?? [])], [({ consumer }) => consumer]),
  );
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
    for (const feed of all) worst.set(feed[role], worse(worst.get(feed[role]), feed.state));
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
