import { msg } from "../../language/text";
import { listed, sentences } from "../../language/words";
import { SAME_SLICES, SLICE_FAULTS } from "./consequences";
import { entry } from "./entry";
import { type Freeze, freezeAdvice, freezeExtent } from "./freezing";

const OUT_OF_DATE = {
  collected: (cluster: string) => msg("Karmada's record of {cluster} is out of date.", { cluster }),
  dispatched: (cluster: string) => msg("What Karmada dispatched to {cluster} is out of date.", { cluster }),
  delivered: (cluster: string) => msg("The copy in {cluster} is out of date.", { cluster }),
};

export const deliveryEntries = {
  "slices-not-collected": entry<{ cluster: string; freeze?: Freeze }>({
    title: msg("Slices are not collected"),
    hop: "collected",
    severity: "error",
    transient: true,
    family: SLICE_FAULTS,
    syncCanCure: true,
    summary: ({ cluster, freeze }) => {
      if (!freeze)
        return msg("The Works hold the endpoints of {cluster}, but the control plane has no EndpointSlice of them.", {
          cluster,
        });
      return sentences(
        freeze.pull && freeze.gated
          ? msg(
              "Karmada has not collected the endpoints of {cluster}: its karmada-agent probably lacks the feature gate.",
              { cluster },
            )
          : msg("Karmada has not collected the endpoints of {cluster}.", { cluster }),
        freezeExtent(cluster, freeze),
      );
    },
    why: msg(
      "Each slice of a provider is first copied to a Work on the control plane: by the controller manager in Push mode, and by the agent in Pull mode.",
    ),
    fix: msg(
      "Check karmada-controller-manager for a Push cluster, or karmada-agent for a Pull cluster. It must be running, have the feature gate on, and be allowed to list the cluster's EndpointSlices.",
    ),
    advice: ({ cluster, freeze }) =>
      freeze
        ? freezeAdvice(cluster, freeze)
        : msg("Check that karmada-controller-manager runs, and read its logs. It makes these slices from the Works."),
  }),
  "slices-not-dispatched": entry<{ cluster: string; providers: string[]; slices: number }>({
    title: msg("Slices are not dispatched"),
    hop: "dispatched",
    severity: "error",
    transient: true,
    family: SLICE_FAULTS,
    syncCanCure: true,
    summary: (args) =>
      msg(
        "Karmada has not dispatched {count, plural, one {# EndpointSlice} other {# EndpointSlices}} of {providers} to {cluster}.",
        { count: args.slices, providers: listed(args.providers), cluster: args.cluster },
      ),
    why: msg("For each collected slice, the controller manager makes a Work in each consumer's execution namespace."),
    fix: msg("Read the logs of karmada-controller-manager, and check that its feature gates are still on."),
  }),
  "slice-not-applied": entry<{ cluster: string; providers: string[]; slices: number }>({
    title: msg("A copy was refused"),
    hop: "delivered",
    severity: "error",
    transient: true,
    family: SLICE_FAULTS,
    syncCanCure: true,
    summary: (args) =>
      msg(
        "Karmada could not apply {count, plural, one {# EndpointSlice} other {# EndpointSlices}} of {providers} in {cluster}.",
        { count: args.slices, providers: listed(args.providers), cluster: args.cluster },
      ),
    why: msg(
      "The Work exists, but the member refused the EndpointSlice in it, or already has another EndpointSlice of that name.",
    ),
    fix: msg("Resolve the error in the Work's Applied condition. Karmada then tries again by itself."),
  }),
  "slice-missing": entry<{ cluster: string; providers: string[]; slices: number }>({
    title: msg("Copies are missing"),
    hop: "delivered",
    severity: "error",
    transient: true,
    family: SLICE_FAULTS,
    syncCanCure: true,
    summary: (args) =>
      msg(
        "Karmada dispatched {count, plural, one {# EndpointSlice} other {# EndpointSlices}} of {providers}, but {count, plural, one {it is} other {they are}} not in {cluster}.",
        { count: args.slices, providers: listed(args.providers), cluster: args.cluster },
      ),
    why: msg(
      "Karmada does not restore a deleted copy until the provider's endpoints next change, and its Work goes on saying Applied.",
    ),
    fix: msg("Make the provider's EndpointSlice change, for instance by restarting one of its Pods."),
  }),
  "endpoints-not-delivered": entry<{ cluster: string; providers: string[] }>({
    title: msg("Endpoints do not arrive"),
    hop: "delivered",
    severity: "error",
    transient: true,
    family: SLICE_FAULTS,
    syncCanCure: true,
    summary: ({ cluster, providers }) =>
      msg("{cluster} lacks endpoints of {providers}. The Works that would tell where they stop were not read.", {
        cluster,
        providers: listed(providers),
      }),
    why: msg("Karmada's Works show whether a slice was collected, dispatched or refused."),
    fix: msg(
      "Give Fairlead the control plane's Works: the right to list them in all namespaces, or a dump that has them.",
    ),
  }),
  "slices-stale": entry<{
    cluster: string;
    stage: keyof typeof OUT_OF_DATE;
    dead: number;
    missing: number;
    freeze?: Freeze;
  }>({
    title: msg("Copies are out of date"),
    datesItself: true,
    hop: "collected",
    severity: "error",
    transient: true,
    family: SLICE_FAULTS,
    syncCanCure: true,
    summary: ({ cluster, stage, dead, missing, freeze }) =>
      sentences(
        OUT_OF_DATE[stage](cluster),
        dead > 0 &&
          msg("{count, plural, one {# dead endpoint is} other {# dead endpoints are}} still in use.", { count: dead }),
        missing > 0 && msg("{count, plural, one {# endpoint is} other {# endpoints are}} missing.", { count: missing }),
        freeze && freezeExtent(cluster, freeze),
      ),
    why: msg(
      "When a part of Karmada stops carrying slices, its last copies stay in place and every status stays green. Only Karmada removes the dead endpoints from them.",
    ),
    fix: msg("Read the logs of karmada-controller-manager, and of the karmada-agent of a cluster in Pull mode."),
    advice: ({ cluster, freeze }) => freeze && freezeAdvice(cluster, freeze),
  }),
  "slice-name-collision": entry<{ cluster: string; slice: string; providers: string[] }>({
    title: msg("Two providers share a slice name"),
    hop: "dispatched",
    severity: "warning",
    explains: [{ effects: [SLICE_FAULTS], when: SAME_SLICES }],
    summary: ({ cluster, slice, providers }) =>
      msg("{providers} each have a slice named {slice}, so Karmada keeps only one of them current in {cluster}.", {
        providers: listed(providers),
        slice,
        cluster,
      }),
    why: msg("Karmada names a Work after the slice alone, so same-named slices overwrite each other's Work."),
    fix: msg("Give the slice a different name in each provider."),
  }),
  "orphaned-objects": entry<{
    works: number;
    slices: number;
    clusters: string[];
    deleted: boolean;
    sourceGone?: boolean;
    onlyCopy?: boolean;
  }>({
    title: msg("Objects were left behind"),
    hop: "declared",
    severity: "warning",
    transient: true,
    asSevereAsEffects: true,
    explains: [
      {
        effects: [SLICE_FAULTS],
        when: (cause, effect) => SAME_SLICES(cause, effect) && effect.providers?.join() === cause.cluster,
      },
    ],
    summary: (args) =>
      args.sourceGone
        ? msg(
            "Karmada still holds {count, plural, one {# EndpointSlice} other {# EndpointSlices}} that {clusters} no longer has, and keeps {count, plural, one {its} other {their}} copies in use.",
            { count: args.slices, clusters: listed(args.clusters) },
          )
        : msg(
            "{deleted, select, true {The declaration is gone} other {The cluster lists have changed}}, and left {slices, plural, =0 {{works, plural, one {# Work} other {# Works}}} other {{works, plural, =0 {} one {# Work and } other {# Works and }}{slices, plural, one {# EndpointSlice} other {# EndpointSlices}}}} behind for {clusters}.",
            { deleted: args.deleted, works: args.works, slices: args.slices, clusters: listed(args.clusters) },
          ),
    why: msg("Nothing updates these copies any more, so they send traffic to addresses that other Pods may get."),
    fix: msg("Delete the Works on the control plane, then any copy that remains in the members."),
    advice: ({ sourceGone, onlyCopy }) =>
      onlyCopy
        ? msg(
            "Do not delete its Works yet: they hold live endpoints whose new slice Karmada has not collected. First find out why, in the logs of karmada-controller-manager or the cluster's karmada-agent.",
          )
        : sourceGone
          ? msg(
              "Delete the collected Work, and the consumers' Works of the same name. Karmada misses a slice that is deleted while its controller manager or agent is down.",
            )
          : undefined,
  }),
};
