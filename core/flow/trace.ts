import type { Facts } from "../fleet/facts";
import { HUB, latest } from "../fleet/reader";
import { readyKeys } from "../objects/slices";
import { clusterOfWork } from "../objects/works";
import { groupBy } from "../util/collections";
import { originsAmong, traceConsumer } from "./consumers";
import { declare } from "./declaration";
import { carriedSlices, traceProviders } from "./providers";
import type { Flow } from "./types";

/** Follows one service's endpoints from its providers to its consumers. Everything else reads the result. */
export function trace(facts: Facts): Flow {
  const declaration = declare(facts);
  const works = latest(facts.ofService(HUB, "Work"));
  const providers = traceProviders(facts, declaration.providers, works);
  const context = {
    facts,
    declaration,
    providers,
    originOf: originsAmong(providers),
    alive: readyKeys(providers.flatMap(({ sources = [] }) => sources)),
  };
  const inbound = works && groupBy(carriedSlices(works), ({ work }) => clusterOfWork(work));
  return {
    id: facts.id,
    facts,
    declaration,
    providers,
    works,
    consumers: declaration.consumers.map((cluster) =>
      traceConsumer(context, cluster, inbound && (inbound.get(cluster) ?? [])),
    ),
    bindings: latest(facts.ofService(HUB, "ResourceBinding")),
  };
}
