import { orderBy, uniq } from "es-toolkit";
import type { Diagnosis } from "../diagnosis/diagnose";
import { findOrphans, holdsOnlyCopy, isBeingDeleted, outlivedWorks } from "../diagnosis/orphans";
import { CATALOGUE } from "../findings/catalogue";
import type { Finding } from "../findings/finding";
import { HUB, latest, type Read } from "../fleet/reader";
import type { Flow } from "../flow/types";
import type { Operation } from "../form/operations";
import type { Repair } from "../form/proposal";
import { msg } from "../language/text";
import { mechanismOf } from "../mechanisms";
import type { Repairer, Repairs } from "../mechanisms/mechanism";
import type { ResourceBinding, Work } from "../objects/karmada";
import { FINALIZER } from "../objects/keys";
import type { Policy } from "../objects/policies";
import { isFairleadCopy } from "../objects/slices";
import { clusterOfWork } from "../objects/works";
import { arePoliciesRead, isBoundByMcs, policiesOf } from "../placement/policies";
import { groupBy } from "../util/collections";
import type { RepairOffer } from "./batch";

const deleting = (works: Work[]) =>
  works.filter((work) => !isBeingDeleted(work)).map((seen): Operation => ({ verb: "delete", seen }));

const outlivedIn = (flow: Flow, cluster: string | undefined) =>
  flow.providers
    .filter((provider) => provider.cluster === cluster)
    .flatMap((provider) => outlivedWorks(flow, provider))
    .map(({ work }) => work);

const removeOutlivedWorks: Repairer = (flow, { cluster }) => {
  if (flow.providers.some((provider) => provider.cluster === cluster && holdsOnlyCopy(flow, provider)))
    return undefined;
  return {
    label: msg("Delete its Works"),
    operations: deleting(outlivedIn(flow, cluster)),
    effects: [msg("Karmada then removes the copies of the slice that is gone. The other endpoints stay.")],
  };
};

const removeOrphans: Repairer = (flow) => {
  const { works, slices } = findOrphans(flow);
  // The sync engine removes its own copies, so they are left out here.
  const copies = slices
    .filter(({ slice }) => !isFairleadCopy(slice))
    .map(
      (each): Operation => ({
        verb: "delete",
        seen: each.slice,
        cluster: each.cluster === HUB ? undefined : each.cluster,
      }),
    );
  return {
    label: msg("Remove the orphans"),
    operations: [...deleting(works), ...copies],
    effects: [msg("Clients that still use these copies lose those endpoints.")],
  };
};

/** The Works that the gated controller would delete first are orphans too, and have a repair of their own. */
const releaseOrphans: Repairer = (flow, { cluster }) => {
  const held = [...findOrphans(flow).works, ...outlivedIn(flow, cluster)].filter(
    (work) =>
      clusterOfWork(work) === cluster && isBeingDeleted(work) && work.metadata.finalizers.includes(FINALIZER.dispatch),
  );
  const released = held.map((seen): Operation => {
    const finalizers = seen.metadata.finalizers.filter((each) => each !== FINALIZER.dispatch);
    return { verb: "patch", seen, body: { metadata: { finalizers } } };
  });
  return { label: msg("Remove the finalizer"), operations: released };
};

function suspenderNamedBy({ facts }: Flow, { culprit }: Finding): Policy | ResourceBinding | undefined {
  const bindings = (read: Read<ResourceBinding>) => latest(read) ?? [];
  const candidates =
    culprit?.kind === "ResourceBinding"
      ? [facts.ofService(HUB, "ResourceBinding"), facts.inNamespace(HUB, "ResourceBinding")].flatMap(bindings)
      : policiesOf(facts);
  return candidates.find(({ kind, metadata }) => kind === culprit?.kind && metadata.name === culprit.name);
}

const resumeDispatch: Repairer = (flow, finding) => {
  const seen = suspenderNamedBy(flow, finding);
  // A policy that was not read may write the suspension back.
  if (!seen || (seen.kind === "ResourceBinding" && !isBoundByMcs(seen) && !arePoliciesRead(flow.facts)))
    return undefined;
  const { dispatching, dispatchingOnClusters } = seen.spec.suspension ?? {};
  const clusterNames = dispatchingOnClusters?.clusterNames.filter((name) => name !== finding.cluster) ?? [];
  const suspension = { dispatching: null, dispatchingOnClusters: clusterNames.length > 0 ? { clusterNames } : null };
  return {
    label: msg("Resume dispatch"),
    operations: [{ verb: "patch", seen, body: { spec: { suspension } } }],
    effects: [
      dispatching
        ? msg("Karmada then applies, in every cluster, all changes that were held back.")
        : msg("Karmada then applies, in {cluster}, all changes that were held back.", { cluster: finding.cluster }),
      ...(seen.kind === "ResourceBinding" ? [] : [msg("That holds for every object that the policy places.")]),
    ],
  };
};

const SHARED_REPAIRS: Repairs = {
  // With a cluster, the finding is about a slice that is gone from a provider which is still there.
  "orphaned-objects": (flow, finding) => (finding.cluster ? removeOutlivedWorks : removeOrphans)(flow, finding),
  "drain-pending": removeOrphans,
  "deletion-stuck": releaseOrphans,
  "dispatch-suspended": resumeDispatch,
};

/**
 * The change to the API that would mend a finding, where there is one that needs no further choice. Mending what only
 * follows from another fault would not work.
 */
export function repairFor(flow: Flow, finding: Finding): Repair | undefined {
  const repair = finding.rootCause
    ? { ...SHARED_REPAIRS, ...mechanismOf(flow).repairs }[finding.code]?.(flow, finding)
    : undefined;
  return repair?.operations.length ? repair : undefined;
}

/** The repairs that these services are offered, the most common first. */
export function repairOffers(diagnoses: Diagnosis[]): RepairOffer[] {
  const codes = diagnoses.flatMap(({ flow, findings }) =>
    uniq(findings.filter((finding) => !finding.held && repairFor(flow, finding)).map(({ code }) => code)),
  );
  const offers = [...groupBy(codes, (code) => code)].map(([code, { length }]) => ({
    code,
    title: CATALOGUE[code].title,
    count: length,
  }));
  return orderBy(offers, ["count", "code"], ["desc", "asc"]);
}
