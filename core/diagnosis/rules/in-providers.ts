import type { Rule } from "../../findings/finding";
import type { Flow } from "../../flow/types";

/** The flow as the providers know it, where the exported Service has another name or namespace. */
const atSource = (flow: Flow): Flow =>
  flow.sourceFacts === flow.facts ? flow : { ...flow, id: flow.sourceFacts.id, facts: flow.sourceFacts };

/** For a rule that looks only into the providers. */
export const inProviders =
  (rule: Rule): Rule =>
  (flow) =>
    rule(atSource(flow));
