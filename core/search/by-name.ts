import type { Diagnosis } from "../diagnosis/diagnose";
import { serviceTopic } from "../fleet/topics";
import type { Flow } from "../flow/types";
import { msg, type Text } from "../language/text";
import { DERIVED_PREFIX } from "../objects/keys";
import type { ServiceName } from "../objects/meta";
import { memo } from "../util/memo";
import { byHostname } from "./by-pod";
import { byName, type Match, RANK } from "./match";
import type { Term } from "./query";

interface Alias extends ServiceName {
  topic: string;
  /** Absent for the service's own name. */
  reason?: Text;
}

/** The service's own name, and those of its Services in the consumers and in the providers, where they differ. */
const aliasesOf = memo(({ id, declaration: { consumerServiceName: name, exported } }: Flow): Alias[] => {
  const aliases: Omit<Alias, "topic">[] = [id];
  if (name !== id.name)
    aliases.push({ namespace: id.namespace, name, reason: msg("{name} is its Service in the consumers", { name }) });
  if (serviceTopic(exported) !== serviceTopic(id))
    aliases.push({
      ...exported,
      reason: msg("{name} is its Service in the providers", { name: serviceTopic(exported) }),
    });
  return aliases.map((alias) => ({ ...alias, topic: serviceTopic(alias) }));
});

const through = ({ reason }: Alias, rank: number): Match => (reason ? { rank, reasons: () => [reason] } : byName(rank));

/** `[HOSTNAME.[CLUSTER.]]NAME.NAMESPACE[.svc[.DOMAIN]]`, whatever the cluster's domain. */
function byDnsName(diagnosis: Diagnosis, alias: Alias, labels: string[]): Match | undefined {
  const at = labels.findIndex((label, index) => label === alias.name && labels[index + 1] === alias.namespace);
  const [first = "", second] = labels;
  if (at < 0 || at > 2)
    return labels.length === 2 && first === alias.name && second && alias.namespace.startsWith(second)
      ? through(alias, RANK.partial)
      : undefined;
  if ((labels[at + 2] ?? "svc") !== "svc") return through(alias, RANK.partial);
  return at > 0 ? byHostname(diagnosis, first) : through(alias, RANK.exact);
}

function byAlias(diagnosis: Diagnosis, alias: Alias, { text, named, labels }: Term): Match | undefined {
  const { kind = "Service", namespace = alias.namespace, name = "" } = named ?? {};
  const fits = name && namespace === alias.namespace && (kind === "Service" || kind === diagnosis.flow.id.kind);
  if (text === alias.topic || (fits && name === alias.name)) return through(alias, RANK.exact);
  const inDns = labels.length > 1 && byDnsName(diagnosis, alias, labels);
  if (inDns) return inDns;
  // Every import has the prefix, so a few of its letters say nothing.
  if (alias.reason && alias.name.startsWith(DERIVED_PREFIX) && !text.includes("derived")) return undefined;
  const inPart = alias.topic.includes(text) || (fits && !named?.namespace && alias.name.includes(name));
  return inPart ? through(alias, RANK.partial) : undefined;
}

/** Matches a name of the service, alone, with its namespace or its kind, or as DNS has it. */
export function byServiceName(diagnosis: Diagnosis, term: Term): Match | undefined {
  const { flow } = diagnosis;
  let best = term.text === flow.id.namespace ? byName(RANK.exactTrait) : undefined;
  for (const alias of aliasesOf(flow)) {
    const match = byAlias(diagnosis, alias, term);
    if (match && match.rank < (best?.rank ?? Infinity)) best = match;
  }
  return best;
}
