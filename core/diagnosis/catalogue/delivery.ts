import { count, listed } from "../../util/words";
import { entry } from "./entry";

const slices = (amount: number) => count(amount, "EndpointSlice");
const PLACES = { collected: "Karmada's record of", dispatched: "What Karmada dispatched to", delivered: "The copy in" };

export const deliveryEntries = {
  "service-not-scheduled": entry<{ cluster: string; taint?: string }>({
    title: "The Service is not scheduled here",
    hop: "delivered",
    severity: "error",
    transient: true,
    summary: ({ cluster, taint }) =>
      taint
        ? `The taint ${taint} keeps the Service out of ${cluster}.`
        : `Karmada has not scheduled the Service to ${cluster}.`,
    why: "A MultiClusterService's binding tolerates no taint, and an exported Service needs a policy of its own. Slices are of no use without their Service.",
    fix: "Check the binding's conditions, that karmada-scheduler runs, and that a policy places an exported Service.",
    advice: ({ cluster, taint }) => taint && `Remove the taint from ${cluster}, or create the Service there yourself.`,
  }),
  "service-not-applied": entry<{ cluster: string; name: string; refused: boolean; suspended?: boolean }>({
    title: "The Service was not applied",
    hop: "delivered",
    severity: "error",
    transient: true,
    summary: ({ cluster, name, refused }) =>
      refused
        ? `Karmada could not apply the Service ${name} in ${cluster}.`
        : `${cluster} should have the Service ${name}, and does not.`,
    why: "The member's apiserver can refuse a Service that the control plane accepted, for instance when its nodePort is taken.",
    fix: "Remove the cause that the Work's Applied condition gives. With no such condition, check the controller manager or the cluster's agent.",
    advice: ({ suspended }) =>
      suspended ? "Its Work is suspended. Remove spec.suspension from the policy that places it." : undefined,
  }),
  "slices-not-collected": entry<{ cluster: string; pull: boolean; gated: boolean }>({
    title: "Slices are not collected",
    hop: "collected",
    severity: "error",
    transient: true,
    summary: ({ cluster, pull, gated }) =>
      `Karmada has not collected the endpoints of ${cluster}${pull && gated ? ": its karmada-agent probably lacks the feature gate" : ""}.`,
    why: "Each slice of a provider is first copied to a Work on the control plane: by the controller manager in Push mode, and by the agent in Pull mode.",
    fix: "Check that the component that collects for this cluster runs, has the feature gate, and may list EndpointSlices there.",
    advice: ({ cluster, pull, gated }) =>
      pull && gated
        ? `Start the karmada-agent of ${cluster} with --feature-gates=MultiClusterService=true. Or let Fairlead sync the service.`
        : undefined,
  }),
  "slices-not-dispatched": entry<{ cluster: string; providers: string[]; slices: number }>({
    title: "Slices are not dispatched",
    hop: "dispatched",
    severity: "error",
    transient: true,
    summary: (args) =>
      `Karmada has not dispatched ${slices(args.slices)} of ${listed(args.providers)} to ${args.cluster}.`,
    why: "For each collected slice, the controller manager makes a Work in each consumer's execution namespace.",
    fix: "Look at the logs of karmada-controller-manager, and that its feature gates are still on. Or let Fairlead sync the service.",
  }),
  "slice-not-applied": entry<{ cluster: string; providers: string[]; slices: number }>({
    title: "A copy was refused",
    hop: "delivered",
    severity: "error",
    transient: true,
    summary: (args) =>
      `Karmada could not apply ${slices(args.slices)} of ${listed(args.providers)} in ${args.cluster}.`,
    why: "The Work exists, but the member refused its slice, or holds another of that name.",
    fix: "Remove the cause that the Work's Applied condition gives. Karmada then tries again by itself.",
  }),
  "slice-missing": entry<{ cluster: string; providers: string[]; slices: number }>({
    title: "Copies are missing",
    hop: "delivered",
    severity: "error",
    transient: true,
    summary: (args) =>
      `Karmada dispatched ${slices(args.slices)} of ${listed(args.providers)}, but ${args.slices === 1 ? "it is" : "they are"} not in ${args.cluster}.`,
    why: "Karmada does not restore a deleted copy until the provider's endpoints next change, and its Work goes on saying Applied.",
    fix: "Change the source, for instance by restarting one Pod in the provider. Or let Fairlead sync the service.",
  }),
  "slices-stale": entry<{ cluster: string; stage: keyof typeof PLACES; dead: number; missing: number }>({
    title: "Copies are out of date",
    hop: "collected",
    severity: "error",
    transient: true,
    summary: ({ cluster, stage, dead, missing }) => {
      const effects = [
        ...(dead > 0 ? [`${count(dead, "dead endpoint")} still in use`] : []),
        ...(missing > 0 ? [`${count(missing, "endpoint")} missing`] : []),
      ];
      return `${PLACES[stage]} ${cluster} is out of date${effects.length > 0 ? `, with ${listed(effects)}` : ""}.`;
    },
    why: "A controller manager or agent that has stopped, or has lost its feature gate, leaves its last copies in place while every status stays green.",
    fix: "Check that karmada-controller-manager and the cluster's agent run with the feature gate. Fairlead's sync adds the missing endpoints, but only Karmada removes the dead ones.",
  }),
  "slice-name-collision": entry<{ cluster: string; slice: string; providers: string[] }>({
    title: "Two providers share a slice name",
    hop: "dispatched",
    severity: "warning",
    summary: ({ cluster, slice, providers }) =>
      `${listed(providers)} each have a slice named ${slice}, so Karmada keeps only one of them current in ${cluster}.`,
    why: "Karmada names a Work after the slice alone, so same-named slices overwrite each other's Work.",
    fix: "Give the slice a different name in each provider.",
  }),
  "orphaned-objects": entry<{ works: number; slices: number; clusters: string[]; deleted: boolean }>({
    title: "Objects were left behind",
    hop: "declared",
    severity: "warning",
    transient: true,
    summary: (args) => {
      const left = [
        ...(args.works > 0 ? [count(args.works, "Work")] : []),
        ...(args.slices > 0 ? [slices(args.slices)] : []),
      ];
      return `${args.deleted ? "The declaration is gone" : "The cluster lists have changed"}, and left ${listed(left)} behind for ${listed(args.clusters)}.`;
    },
    why: "Nothing updates these copies any more, so they send traffic to addresses that other Pods may get.",
    fix: "Delete the Works on the control plane, then any copy that remains in the members.",
  }),
};
