import { msg } from "../../language/text";
import { count, listed } from "../../language/words";
import { EMPTY_PROVIDERS, NOTHING_TO_COLLECT, SERVICE_FAULTS, SLICE_FAULTS } from "./consequences";
import { entry } from "./entry";

const slices = (amount: number) => count(amount, "EndpointSlice");
const PLACES = {
  collected: (cluster: string) => msg`Karmada's record of ${cluster}`,
  dispatched: (cluster: string) => msg`What Karmada dispatched to ${cluster}`,
  delivered: (cluster: string) => msg`The copy in ${cluster}`,
};

export const deliveryEntries = {
  "service-not-scheduled": entry<{ cluster: string; taint?: string; balanced?: boolean }>({
    title: msg`The Service is not scheduled here`,
    hop: "delivered",
    severity: "error",
    transient: true,
    family: SERVICE_FAULTS,
    explains: [NOTHING_TO_COLLECT, EMPTY_PROVIDERS],
    preflight: "left-to-balancer",
    summary: ({ cluster, taint, balanced }) =>
      taint
        ? msg`The taint ${taint} keeps the Service out of ${cluster}.`
        : balanced
          ? msg`${cluster} lacks the Service, so its Pods have no endpoints.`
          : msg`Karmada has not scheduled the Service to ${cluster}.`,
    why: msg`A MultiClusterService's binding tolerates no taint, and an exported Service needs a policy of its own. Slices are of no use without their Service.`,
    fix: msg`Check the binding's conditions, that karmada-scheduler runs, and that a policy places an exported Service.`,
    advice: ({ cluster, taint, balanced }) =>
      taint
        ? msg`Remove the taint from ${cluster}, or create the Service there yourself.`
        : balanced
          ? msg`Karmada places no Service for type LoadBalancer. Add a PropagationPolicy that places it in ${cluster}, or let Fairlead's gateway serve it.`
          : undefined,
  }),
  "service-not-applied": entry<{ cluster: string; name: string; refused: boolean; suspended?: boolean }>({
    title: msg`The Service was not applied`,
    hop: "delivered",
    severity: "error",
    transient: true,
    family: SERVICE_FAULTS,
    explains: [NOTHING_TO_COLLECT, EMPTY_PROVIDERS],
    summary: ({ cluster, name, refused }) =>
      refused
        ? msg`Karmada could not apply the Service ${name} in ${cluster}.`
        : msg`${cluster} should have the Service ${name}, and does not.`,
    why: msg`The member's apiserver can refuse a Service that the control plane accepted, for instance when its nodePort is taken.`,
    fix: msg`Remove the cause that the Work's Applied condition gives. With no such condition, check the controller manager or the cluster's agent.`,
    advice: ({ suspended }) =>
      suspended ? msg`Its Work is suspended. Remove spec.suspension from the policy that places it.` : undefined,
  }),
  "slices-not-collected": entry<{ cluster: string; pull: boolean; gated: boolean }>({
    title: msg`Slices are not collected`,
    hop: "collected",
    severity: "error",
    transient: true,
    family: SLICE_FAULTS,
    syncCanCure: true,
    summary: ({ cluster, pull, gated }) =>
      msg`Karmada has not collected the endpoints of ${cluster}${pull && gated ? msg`: its karmada-agent probably lacks the feature gate` : ""}.`,
    why: msg`Each slice of a provider is first copied to a Work on the control plane: by the controller manager in Push mode, and by the agent in Pull mode.`,
    fix: msg`Check that the component that collects for this cluster runs, has the feature gate, and may list EndpointSlices there.`,
    advice: ({ cluster, pull, gated }) =>
      pull && gated
        ? msg`Start the karmada-agent of ${cluster} with --feature-gates=MultiClusterService=true. Or let Fairlead sync the service.`
        : undefined,
  }),
  "slices-not-dispatched": entry<{ cluster: string; providers: string[]; slices: number }>({
    title: msg`Slices are not dispatched`,
    hop: "dispatched",
    severity: "error",
    transient: true,
    family: SLICE_FAULTS,
    syncCanCure: true,
    summary: (args) =>
      msg`Karmada has not dispatched ${slices(args.slices)} of ${listed(args.providers)} to ${args.cluster}.`,
    why: msg`For each collected slice, the controller manager makes a Work in each consumer's execution namespace.`,
    fix: msg`Look at the logs of karmada-controller-manager, and that its feature gates are still on. Or let Fairlead sync the service.`,
  }),
  "slice-not-applied": entry<{ cluster: string; providers: string[]; slices: number }>({
    title: msg`A copy was refused`,
    hop: "delivered",
    severity: "error",
    transient: true,
    family: SLICE_FAULTS,
    syncCanCure: true,
    summary: (args) =>
      msg`Karmada could not apply ${slices(args.slices)} of ${listed(args.providers)} in ${args.cluster}.`,
    why: msg`The Work exists, but the member refused its slice, or holds another of that name.`,
    fix: msg`Remove the cause that the Work's Applied condition gives. Karmada then tries again by itself.`,
  }),
  "slice-missing": entry<{ cluster: string; providers: string[]; slices: number }>({
    title: msg`Copies are missing`,
    hop: "delivered",
    severity: "error",
    transient: true,
    family: SLICE_FAULTS,
    syncCanCure: true,
    summary: (args) =>
      msg`Karmada dispatched ${slices(args.slices)} of ${listed(args.providers)}, but ${args.slices === 1 ? msg`it is` : msg`they are`} not in ${args.cluster}.`,
    why: msg`Karmada does not restore a deleted copy until the provider's endpoints next change, and its Work goes on saying Applied.`,
    fix: msg`Change the source, for instance by restarting one Pod in the provider. Or let Fairlead sync the service.`,
  }),
  "slices-stale": entry<{ cluster: string; stage: keyof typeof PLACES; dead: number; missing: number }>({
    title: msg`Copies are out of date`,
    hop: "collected",
    severity: "error",
    transient: true,
    family: SLICE_FAULTS,
    syncCanCure: true,
    summary: ({ cluster, stage, dead, missing }) => {
      const effects = [
        ...(dead > 0 ? [msg`${count(dead, "dead endpoint")} still in use`] : []),
        ...(missing > 0 ? [msg`${count(missing, "endpoint")} missing`] : []),
      ];
      return msg`${PLACES[stage](cluster)} is out of date${effects.length > 0 ? msg`, with ${listed(effects)}` : ""}.`;
    },
    why: msg`A controller manager or agent that has stopped, or has lost its feature gate, leaves its last copies in place while every status stays green.`,
    fix: msg`Check that karmada-controller-manager and the cluster's agent run with the feature gate. Fairlead's sync adds the missing endpoints, but only Karmada removes the dead ones.`,
  }),
  "slice-name-collision": entry<{ cluster: string; slice: string; providers: string[] }>({
    title: msg`Two providers share a slice name`,
    hop: "dispatched",
    severity: "warning",
    explains: [
      {
        effects: [SLICE_FAULTS],
        when: (cause, { slices = [] }) => slices.length > 0 && slices.every((name) => cause.slices?.includes(name)),
      },
    ],
    summary: ({ cluster, slice, providers }) =>
      msg`${listed(providers)} each have a slice named ${slice}, so Karmada keeps only one of them current in ${cluster}.`,
    why: msg`Karmada names a Work after the slice alone, so same-named slices overwrite each other's Work.`,
    fix: msg`Give the slice a different name in each provider.`,
  }),
  "orphaned-objects": entry<{ works: number; slices: number; clusters: string[]; deleted: boolean }>({
    title: msg`Objects were left behind`,
    hop: "declared",
    severity: "warning",
    transient: true,
    summary: (args) => {
      const left = [
        ...(args.works > 0 ? [count(args.works, "Work")] : []),
        ...(args.slices > 0 ? [slices(args.slices)] : []),
      ];
      return msg`${args.deleted ? msg`The declaration is gone` : msg`The cluster lists have changed`}, and left ${listed(left)} behind for ${listed(args.clusters)}.`;
    },
    why: msg`Nothing updates these copies any more, so they send traffic to addresses that other Pods may get.`,
    fix: msg`Delete the Works on the control plane, then any copy that remains in the members.`,
  }),
};
