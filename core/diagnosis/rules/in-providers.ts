import type { Rule } from "../../findings/finding";
import type { Flow } from "../../flow/types";

/** The flow under the exported Service's name and namespace, where those differ from the import's. */
const atSource = (flow: Flow): Flow =>
  flow.sourceFacts === flow.facts ? flow : { ...flow, id: flow.sourceFacts.id, facts: flow.sourceFacts };

/** For a rule that looks only into the providers. */
export const inProviders =
  (rule: Rule): Rule =>
  (flow) =>
    rule(atSource(flow));
