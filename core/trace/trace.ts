import { type Facts, factsOf } from "../fleet/facts";
import { HUB, latest } from "../fleet/reader";
import { serviceTopic } from "../fleet/topics";
import type { Flow } from "../flow/types";
import { carriedSlices, worksIn } from "../flow/works";
import { declare, mechanismOf } from "../mechanisms";
import { readyKeys } from "../objects/slices";
import { answeringAmong } from "./answering";
import { originsAmong, traceConsumer } from "./consumers";
import { traceProviders } from "./providers";

/** Follows one service's endpoints from its providers to its consumers. Everything else reads the result. */
export function trace(facts: Facts): Flow {
  const declaration = declare(facts);
  const works = latest(facts.ofService(HUB, "Work"));
  const { exported } = declaration;
  const sourceFacts =
    serviceTopic(exported) === serviceTopic(facts.id)
      ? facts
      : factsOf(facts.fleet, { ...facts.id, ...exported }, facts.now);
  const providers = traceProviders(sourceFacts, declaration.providers, works);
  const context = {
    facts,
    declaration,
    mechanism: mechanismOf({ declaration }),
    providers,
    originOf: originsAmong(providers),
    answeringIn: answeringAmong(sourceFacts, declaration, providers),
    alive: readyKeys(providers.flatMap(({ sources = [] }) => sources)),
  };

  return {
    id: facts.id,
    facts,
    sourceFacts,
    declaration,
    originOf: context.originOf,
    providers,
    works,
    consumers: declaration.consumers.map((cluster) =>
      traceConsumer(context, cluster, works && carriedSlices(worksIn(works, cluster))),
    ),
    bindings: latest(facts.ofService(HUB, "ResourceBinding")),
  };
}
