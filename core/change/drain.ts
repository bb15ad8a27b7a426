import type { Diagnosis } from "../diagnosis/diagnose";
import { drainProgress } from "../drain/progress";
import { lossChecks, whatRemains } from "../drain/remaining";
import { siblingChecks } from "../drain/siblings";
import { whyStalled } from "../drain/stall";
import { isInUse } from "../drain/users";
import { titleOf } from "../findings/catalogue/placing";
import { HUB, latest } from "../fleet/reader";
import { drainOf } from "../flow/drains";
import type { Flow } from "../flow/types";
import { blocked, type Check, hasError, needless, type PreflightContext, type Proposal } from "../form/proposal";
import { msg, type Text } from "../language/text";
import { mechanismOf } from "../mechanisms";
import { isClusterReady } from "../objects/clusters";
import { isPolicy } from "../objects/kinds";
import { named } from "../objects/meta";
import { arePoliciesRead } from "../placement/policies";
import { answeringAmong } from "../trace/answering";
import { ownerCheck } from "./owner-check";
import type { DrainChange } from "./types";

const patchedBy = ({ operations }: Proposal) => operations.flatMap((each) => (each.verb === "patch" ? each.seen : []));

/** An export's drains are recorded on its policy. */
const isRecordUnread = ({ facts, declaration }: Flow) =>
  declaration.objects.some(({ kind }) => kind === "ServiceExport") && !arePoliciesRead(facts);

/** The services to review: for a drain, also those that an earlier run left unfinished. */
export const concernedBy = (diagnoses: readonly Diagnosis[], { type, cluster }: DrainChange) =>
  diagnoses
    .map(({ flow }) => flow)
    .filter((flow) => {
      const { drains, providers, inEffect } = flow.declaration;
      if (drainOf(drains, cluster)) return true;
      return type === "restore"
        ? drains.invalid || isRecordUnread(flow)
        : providers.includes(cluster) || (inEffect && isInUse(flow, cluster));
    })
    .map(({ id }) => id);

function proposeDrain(flow: Flow, cluster: string, context: PreflightContext): Proposal {
  const { draining } = mechanismOf(flow);
  if (!draining)
    return blocked(
      "mechanism",
      msg("Karmada does not place this service. To take {cluster} out, delete the ServiceExport there.", { cluster }),
    );
  const provider = flow.providers.find((each) => each.cluster === cluster);
  if (!provider && drainProgress(flow, cluster).outcome !== "pending")
    return needless(msg("{cluster} is out of it already.", { cluster }));
  const mark = { by: context.author ?? "operator", at: new Date(flow.facts.now).toISOString() };
  const proposal = draining.drain(flow, cluster, mark);
  if (hasError(proposal.checks)) return proposal;
  if (proposal.operations.length === 0) {
    const { detail } = drainProgress(flow, cluster);
    return { ...proposal, effects: [msg("Nothing is left to write."), detail], unfinished: true };
  }
  const losses = lossChecks(flow, cluster);
  const isIdle = provider?.verified && provider.endpoints.length === 0 && !isInUse(flow, cluster);
  if (isIdle && hasError(losses))
    return needless(msg("{cluster} has no endpoint of it, and stays as no other provider is live.", { cluster }));
  const patched = patchedBy(proposal);
  const siblings = patched.flatMap((seen) => (isPolicy(seen) ? siblingChecks(flow, seen, cluster, context) : []));
  return {
    ...proposal,
    checks: [...losses, ...siblings, ...proposal.checks, ...patched.flatMap(ownerCheck)],
    effects: whatRemains(flow, cluster),
  };
}

/** Undefined where the cluster cannot be read. A drain may have taken its Service away, and its Pods then tell. */
function readyIn({ sourceFacts, declaration, providers }: Flow, cluster: string): number | undefined {
  const answering = answeringAmong(sourceFacts, declaration, providers)(cluster);
  const endpoints = [...(answering?.endpoints.values() ?? [])].filter((all) => all.some(({ ready }) => ready));
  return answering && (answering.pods?.size ?? endpoints.length);
}

function whyNotRestore(flow: Flow, cluster: string): Text | undefined {
  const records = latest(flow.facts.inCluster(HUB, "Cluster"));
  const record = named(records, cluster);
  if (records && !record) return msg("Karmada has no Cluster named {name}.", { name: cluster });
  if (record && !isClusterReady(record))
    return msg("{cluster} is not ready, so its endpoints may be dead or may not come back.", { cluster });
  const ready = readyIn(flow, cluster);
  if (ready === undefined) return msg("{cluster} cannot be read, so its endpoints are not known.", { cluster });
  return ready === 0 ? msg("{cluster} has no ready Pod of this service.", { cluster }) : undefined;
}

function proposeRestore(flow: Flow, cluster: string): Proposal {
  const { draining } = mechanismOf(flow);
  const drain = drainOf(flow.declaration.drains, cluster);
  if (!draining || !drain) return needless(msg("{cluster} is not drained from it.", { cluster }));
  const proposal = draining.restore(flow, cluster);
  const [message, count] = [drain.inForce && whyNotRestore(flow, cluster), readyIn(flow, cluster)];
  const unfit: Check[] = message ? [{ key: "unfit", severity: "warning", message }] : [];
  const effect = !drain.inForce
    ? msg("{cluster} was put back by another edit, so only the rest of the drain is undone.", { cluster })
    : count
      ? msg("{cluster} provides {count, plural, one {# ready endpoint} other {# ready endpoints}} again.", {
          cluster,
          count,
        })
      : msg("{cluster} becomes a provider again.", { cluster });
  return {
    ...proposal,
    checks: [...unfit, ...proposal.checks, ...patchedBy(proposal).flatMap(ownerCheck)],
    effects: [effect],
  };
}

/** Takes one cluster out of a service's providers, or puts it back. */
export function proposeDrainChange(flow: Flow, { type, cluster }: DrainChange, context: PreflightContext): Proposal {
  const { recordedOn, invalid } = flow.declaration.drains;
  if (isRecordUnread(flow)) return blocked("policies", msg("The policies that place its export cannot be read."));
  if (invalid && recordedOn)
    return blocked(
      "record",
      msg("The annotation fairlead.dev/drained of {object} cannot be understood, so nothing is changed.", {
        object: titleOf(recordedOn),
      }),
    );
  const proposal = type === "drain" ? proposeDrain(flow, cluster, context) : proposeRestore(flow, cluster);
  return { ...proposal, caveat: whyStalled(flow) };
}
