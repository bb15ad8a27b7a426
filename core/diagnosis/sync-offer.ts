import { CATALOGUE } from "../findings/catalogue";
import { SLICE_FAULTS } from "../findings/catalogue/consequences";
import { affects, type Draft } from "../findings/finding";
import { linksOf } from "../flow/links";
import { hasNoRoute } from "../flow/members";
import type { Flow, Link } from "../flow/types";
import { msg } from "../language/text";
import { sentences } from "../language/words";
import { isFairleadCopy } from "../objects/slices";

/** A snapshot has no routes, but it records why a member was not read. */
const isServedByWorks = (flow: Flow, cluster: string) =>
  hasNoRoute(flow, cluster) || flow.facts.ofService(cluster, "EndpointSlice").unknown?.why === "no-route";

/** The engine adds missing endpoints and mends its own copies. It never touches Karmada's, so dead ones stay. */
function hasGapToFill(flow: Flow, { provider, consumer, copies, missing, stale }: Link): boolean {
  if (!provider.verified && !(provider.sources && isServedByWorks(flow, provider.cluster))) return false;
  if (!copies) return isServedByWorks(flow, consumer) && Boolean(provider.ready);
  return missing.length > 0 || stale.some(({ slice }) => isFairleadCopy(slice));
}

function wouldHelp(flow: Flow, draft: Draft): boolean {
  const isAboutSlices = CATALOGUE[draft.code].family === SLICE_FAULTS;
  if (!isAboutSlices && draft.code !== "controller-not-running") return true;
  const links = linksOf(flow).filter(
    ({ provider, consumer }) => affects(draft, consumer) && (draft.providers?.includes(provider.cluster) ?? true),
  );
  // A provider that lacks the Service has no slices until the engine has created it.
  const lacksService = ({ provider, consumer }: Link) =>
    provider.verified &&
    (provider.service === null || flow.consumers.some((each) => each.cluster === consumer && each.service === null));
  return links.some((link) => hasGapToFill(flow, link) || (!isAboutSlices && lacksService(link)));
}

/** Adds Sync to the fix of a finding that it would cure. */
export function withSyncOffer(flow: Flow, draft: Draft): Draft {
  if (!CATALOGUE[draft.code].syncCanCure) return draft;
  const syncCanCure = draft.syncCanCure !== false && wouldHelp(flow, draft);
  // A service without consumers is served by the gateway, of which its fix already speaks.
  const mention = syncCanCure && !flow.declaration.optedIn && flow.consumers.length > 0;
  return {
    ...draft,
    syncCanCure,
    fix: mention ? sentences(draft.fix, msg("Or let Fairlead sync the service.")) : draft.fix,
  };
}
