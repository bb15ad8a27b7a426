import { DERIVED_PREFIX, IMPORTED_PREFIX, LABEL, SLICE_MANAGER } from "../objects/keys";
import type { Kind } from "../objects/kinds";

/** The kinds of object that stand for a service. Where two share a name, the first is the default. */
export const SERVICE_KINDS = ["MultiClusterService", "ServiceImport"] as const;
export type ServiceKind = (typeof SERVICE_KINDS)[number];

/** Paths, keys and annotations that name no kind mean this one. */
export const DEFAULT_KIND: ServiceKind = "MultiClusterService";

/** How a service's objects are named and labelled. This outlives the declaration, so leftovers are found by it too. */
interface Naming {
  /** The kinds of the objects that declare such a service. */
  declaringKinds: Kind[];
  /** What users may type for the kind, in lower case. */
  aliases: string[];
  /** Goes before the service's name in the name of the consumers' Service. */
  servicePrefix: string;
  /** Goes before the provider's name in the names of Karmada's copies. */
  copyPrefix: string;
  /** The managed-by label of Karmada's copies. */
  sliceManager: string;
  /** The label that holds the service's name on the Works that collect its slices. */
  workLabel: string;
  /** Ends the service's key in Fairlead's ConfigMaps. */
  keySuffix: string;
}

export const NAMING: Record<ServiceKind, Naming> = {
  MultiClusterService: {
    declaringKinds: ["MultiClusterService"],
    aliases: ["multiclusterservice", "mcs"],
    servicePrefix: "",
    copyPrefix: "",
    sliceManager: SLICE_MANAGER.dispatch,
    workLabel: LABEL.mcsName,
    keySuffix: "",
  },
  ServiceImport: {
    declaringKinds: ["ServiceImport", "ServiceExport"],
    aliases: ["serviceimport", "serviceexport", "import", "export"],
    servicePrefix: DERIVED_PREFIX,
    copyPrefix: IMPORTED_PREFIX,
    sliceManager: SLICE_MANAGER.import,
    workLabel: LABEL.exportName,
    keySuffix: "_import",
  },
};

/** Every kind of object that declares a service. */
export const DECLARING_KINDS = SERVICE_KINDS.flatMap((kind) => NAMING[kind].declaringKinds);

/** The kind of service that an object of this kind declares, if it declares one. */
export const serviceKindDeclaredBy = (kind: string) =>
  SERVICE_KINDS.find((each) => NAMING[each].declaringKinds.some((declaring) => declaring === kind));

export const isServiceKind = (kind: Kind): kind is ServiceKind => Object.hasOwn(NAMING, kind);

export const parseServiceKind = (text: string) =>
  SERVICE_KINDS.find((kind) => NAMING[kind].aliases.includes(text.toLowerCase()));
