import { msg, type Text } from "../../language/text";
import { listed } from "../../language/words";
import { inSameCluster } from "./consequences";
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
  "drain-pending": entry<{ cluster: string; users: Text[] }>({
    title: msg("A drain has not taken effect"),
    hop: "declared",
    severity: "warning",
    transient: true,
    explains: [
      { effects: ["orphaned-objects"], when: (_, { cluster }) => cluster === undefined },
      { effects: ["deletion-stuck"], when: inSameCluster },
    ],
    summary: ({ cluster, users }) =>
      msg("{cluster} is drained, and its endpoints are still in use in {users}.", { cluster, users: listed(users) }),
    why: msg("A drain edits the declaration. Karmada, or Fairlead's engine or gateway, then has to follow."),
    fix: msg("Check that those run, and drain the cluster again. If the copies still stay, remove them as orphans."),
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
