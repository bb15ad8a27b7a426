import { msg } from "../../language/text";
import { entry } from "./entry";

export const drainEntries = {
  "provider-drained": entry<{ cluster: string; by: string; at: string }>({
    title: msg("A provider is drained"),
    hop: "declared",
    severity: "info",
    summary: ({ cluster, by, at }) =>
      msg("{cluster} is no provider for now: {by} drained it at {at}.", { cluster, by, at }),
    why: msg("A drain takes a cluster out of the providers until it is restored. Its own clients still use its Pods."),
    fix: msg("Restore the cluster on its page, or with `fairlead restore CLUSTER`."),
  }),
  "drain-undone": entry<{ cluster: string; by: string; at: string }>({
    title: msg("A drain was undone"),
    hop: "declared",
    severity: "info",
    summary: ({ cluster, by, at }) =>
      msg("{cluster} is no longer drained: the drain that {by} made at {at} was undone by another edit.", {
        cluster,
        by,
        at,
      }),
    why: msg("A person or a deployment tool put the cluster back, and left the annotation fairlead.dev/drained."),
    fix: msg("Drain the cluster again, or restore it to clear the annotation."),
  }),
  "drain-record-invalid": entry<{ object: string }>({
    title: msg("A record of drains cannot be read"),
    hop: "declared",
    severity: "info",
    summary: ({ object }) =>
      msg("A cluster may be drained: the annotation fairlead.dev/drained of {object} cannot be understood.", {
        object,
      }),
    why: msg("It was edited, or written by a later Fairlead. No drain or restore changes the object meanwhile."),
    fix: msg("Use the Fairlead that wrote it. Or put the clusters back by hand, and remove the annotation."),
  }),
};
