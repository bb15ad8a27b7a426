import { uniq } from "es-toolkit";
import type { Facts } from "../../fleet/facts";
import { acceptanceOf } from "../../flow/acceptance";
import { controllerLease } from "../../flow/controller";
import type { CrossCluster } from "../../flow/declaration";
import { membersOf } from "../../flow/members";
import type { Flow } from "../../flow/types";
import { bindingOf } from "../../flow/works";
import type { Check, PreflightContext } from "../../form/proposal";
import { clustersFrom } from "../../form/service-form";
import { msg } from "../../language/text";
import { listed } from "../../language/words";
import { targetsOf } from "../../objects/works";
import { policyOfNamesake } from "../../placement/policies";
import { memberChecks, permissionCheck } from "../common/karmada-checks";
import { WOULD_CARRY } from "../common/karmada-create";
import { fleetAfter, registeredAmong } from "../common/karmada-would-be";
import { clusterTargets, mcsAuthoring, mcsRemoval } from "../common/mcs-form";
import type { Removal, Repairer } from "../mechanism";

function gateCheck(facts: Facts, { multiClusterServices, maySee }: PreflightContext, sync: boolean): Check[] {
  const covered = sync ? msg("Fairlead will deliver the endpoints.") : undefined;
  const { lease, held } = controllerLease(facts);
  // Services wait for a controller manager that is down, whatever its gate is set to.
  if (lease && !held)
    return [
      {
        key: "gate",
        code: "controller-not-running",
        field: "sync",
        severity: sync ? "info" : "warning",
        undelivered: !sync,
        message: msg("karmada-controller-manager is down: nobody renews its leader Lease."),
        fix: covered ?? msg("Start it, or let Fairlead sync this service."),
      },
    ];
  const { overdue, lastAccepted } = acceptanceOf(multiClusterServices, facts.now);
  if (lastAccepted && !overdue) return [];
  const message = overdue
    ? maySee?.(overdue.metadata.namespace ?? "") === false
      ? msg(
          "The MultiClusterService feature gate seems to be off: Karmada has not accepted a service of another namespace.",
        )
      : msg("The MultiClusterService feature gate seems to be off: Karmada has not accepted {namespace}/{name}.", {
          namespace: overdue.metadata.namespace,
          name: overdue.metadata.name,
        })
    : msg("Nothing shows yet whether the MultiClusterService feature gate is on. By default it is off.");
  return [
    {
      key: "gate",
      code: "controller-not-running",
      field: "sync",
      severity: overdue && !sync ? "warning" : "info",
      undelivered: overdue && !sync,
      message,
      fix: covered ?? msg("Turn the feature gate on, or let Fairlead sync this service."),
    },
  ];
}

function lossCheck(facts: Facts, members: string[]): Check[] {
  const policy = policyOfNamesake(facts, "Service");
  const losing = targetsOf(bindingOf(facts, "Service")).filter((cluster) => !members.includes(cluster));
  if (!policy || losing.length === 0) return [];
  return [
    {
      key: `policy-loses@${losing}`,
      code: "policy-overridden",
      severity: "warning",
      field: "consumers",
      message: msg("{kind} {name} would no longer propagate the Service, so it would be removed from {clusters}.", {
        kind: policy.kind,
        name: policy.metadata.name,
        clusters: listed(losing),
      }),
      fix: msg("Add those clusters as consumers if they need the Service."),
    },
  ];
}

export const CROSS_CLUSTER_AUTHORING = mcsAuthoring({
  goal: "cross-cluster",
  specOf: ({ providers, consumers }) => ({
    types: ["CrossCluster"],
    providerClusters: clusterTargets(providers),
    consumerClusters: clusterTargets(consumers),
  }),
  foresee(facts, form, context, given) {
    const [providers, consumers] = [registeredAmong(facts, form.providers), registeredAmong(facts, form.consumers)];
    return {
      fleet: fleetAfter(facts, { ...given, providers, consumers, receivers: uniq([...providers, ...consumers]) }),
      hub: WOULD_CARRY,
      checks(flow, ofFindings) {
        const members = membersOf(flow).map(({ cluster }) => cluster);
        return [
          ...ofFindings,
          ...gateCheck(facts, context, form.sync),
          ...lossCheck(facts, members),
          ...permissionCheck(facts, form, context),
          ...members.flatMap((cluster) => memberChecks(facts, given.service, context, cluster, true)),
        ];
      },
    };
  },
});

export function crossClusterRemoval({ declaration: { mcs, consumers, optedIn } }: Flow<CrossCluster>): Removal {
  const where = listed(consumers, 6);
  return mcsRemoval(mcs, [
    ...(consumers.length > 0
      ? [
          optedIn
            ? msg(
                "The copies of other clusters' endpoints will be removed from {clusters}. Fairlead's copies are removed only while an engine runs.",
                { clusters: where },
              )
            : msg("The copies of other clusters' endpoints will be removed from {clusters}.", { clusters: where }),
        ]
      : []),
    msg("The workload stays. So does the Service, on the control plane and in the members, with its ResourceBinding."),
  ]);
}

export const convertOldFields: Repairer<CrossCluster> = ({ declaration: { mcs } }) => {
  const { providerClusters, consumerClusters, serviceProvisionClusters, serviceConsumptionClusters, range } = mcs.spec;
  const convert = (current: unknown[], ...old: string[][]) =>
    current.length > 0 ? undefined : clusterTargets(clustersFrom(old.find((names) => names.length > 0)));
  const spec = {
    providerClusters: convert(providerClusters, serviceProvisionClusters, range.clusterNames),
    consumerClusters: convert(consumerClusters, serviceConsumptionClusters),
    serviceProvisionClusters: null,
    serviceConsumptionClusters: null,
    range: { clusterNames: null },
  };
  return {
    label: msg("Convert the old fields"),
    operations: [{ verb: "patch", seen: mcs, body: { spec } }],
    effects: [
      msg(
        "The cluster lists will take effect, so a cluster that is neither a provider nor a consumer loses the Service and its endpoints.",
      ),
    ],
  };
};
