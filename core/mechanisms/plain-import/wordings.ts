import type { Wordings } from "../../findings/finding";
import { msg } from "../../language/text";
import { listed } from "../../language/words";

/** Findings whose usual words would speak of Karmada. */
export const PLAIN_HUB_WORDINGS: Wordings = {
  "cluster-unreadable": {
    summary: ({ cluster, reason }) => msg("{cluster} could not be read. {reason}", { cluster, reason }),
    why: msg(
      "Fairlead treats what it cannot read as unknown, not as empty. A member that has never answered counts as a possible provider.",
    ),
    fix: msg("Restore access through the context that --member names."),
  },
  "namespace-missing": {
    summary: ({ cluster, namespace }) => msg("{cluster} has no namespace {namespace}.", { cluster, namespace }),
    why: msg("The derived Service goes into the import's namespace, and Fairlead creates no namespace."),
    fix: msg("Create the namespace in the member."),
  },
  "service-not-found": {
    summary: ({ cluster, name }) =>
      msg("{cluster} exports {name}, but has no Service of that name.", { cluster, name }),
    why: msg("A ServiceExport exports the Service that has the same name and namespace."),
    fix: msg("Create the Service in that cluster, or delete its export."),
  },
  "cluster-not-found": {
    summary: ({ cluster }) => msg("No member named {cluster} is known, so it gets nothing.", { cluster }),
    why: msg("Without Karmada, the members are those that --member names."),
    fix: msg("Correct the name in the annotation, or pass --member for it."),
  },
  "slice-missing": {
    summary: (args) =>
      msg("{cluster} lacks endpoints of {providers}.", { cluster: args.cluster, providers: listed(args.providers) }),
    why: msg("Without Karmada, only Fairlead's sync copies slices into the members."),
    fix: msg("Let Fairlead sync the service, and keep an engine running."),
  },
  "slices-stale": {
    summary: ({ cluster }) => msg("The copy in {cluster} is out of date.", { cluster }),
    why: msg("Without Karmada, only Fairlead's sync copies slices into the members."),
    fix: msg("Let Fairlead sync the service, and keep an engine running."),
  },
  "export-not-propagated": {
    summary: ({ name }) => msg("No member has a ServiceExport {name}.", { name }),
    why: msg(
      "The providers are the members that hold the export. Clusternet's labels on the import say which export that is.",
    ),
    fix: msg("Create the ServiceExport beside the Service, in each member where the Pods run."),
  },
  "import-not-propagated": {
    summary: () => msg("The import names no consumer, so its derived Service exists on the hub alone."),
    why: msg("Clusternet imports only into the parent cluster."),
    fix: msg(
      "List the members that call it in the annotation fairlead.dev/consumers, and let Fairlead sync the service.",
    ),
  },
  "import-missing": {
    summary: () => msg("The Service is exported, but no ServiceImport on the hub refers to it."),
    why: msg("Nothing creates the import from the export."),
    fix: msg("Create the import with the form, which copies the Service's ports."),
  },
  "derived-service-not-delivered": {
    summary: ({ cluster, name }) => msg("{cluster} lacks the derived Service {name}.", { cluster, name }),
    why: msg("Clusternet imports only into the parent cluster."),
    fix: msg("Let Fairlead sync the service, and keep an engine running."),
  },
};
