import type { Unknown } from "../fleet/reader";
import type { MultiClusterService, ServiceExport, ServiceImport } from "../objects/karmada";
import type { Service } from "../objects/kubernetes";
import { createdAt, type ServiceName } from "../objects/meta";
import type { Drains } from "./drains";

/** What every mechanism tells about a service. Shared code can read no more than this. */
export interface Declared {
  /** False when the declaration is gone, or asks for nothing. */
  inEffect: boolean;
  /** The control plane's objects that declare the service. */
  objects: (MultiClusterService | ServiceExport | ServiceImport)[];
  /** The one of them that takes Fairlead's annotations. */
  annotated?: MultiClusterService | ServiceImport;
  /** When the lists of clusters last changed, where the objects tell. */
  editedAt?: number;
  /** The control plane's Service. */
  service?: Service;
  /** The object from which the consumers' Service takes its ports. */
  portsFrom?: Service | ServiceImport;
  /** Whether it asks for a headless Service. Undefined where the control plane's Service decides that. */
  headless?: boolean;
  /** The name of the Service that clients call in a consumer. */
  consumerServiceName: string;
  /** The Service in the providers. Only a Clusternet import can name another than its own. */
  exported: ServiceName;
  providers: string[];
  consumers: string[];
  /** The list of providers is empty, or was until a drain spelled it out. */
  allProviders: boolean;
  allConsumers: boolean;
  /** Names in the lists that no cluster has, with the field that holds each. */
  unknownClusters: { name: string; field: string; provides: boolean }[];
  drains: Drains;
  /** Karmada's controller has taken the service on. */
  accepted: boolean;
  deleting: boolean;
  optedIn: boolean;
}

export interface McsDeclared extends Declared {
  mcs: MultiClusterService;
  /** Karmada v1.8, which honours the old cluster fields. */
  legacy: boolean;
}

export interface CrossCluster extends McsDeclared {
  mechanism: "cross-cluster";
}

export interface LoadBalancer extends McsDeclared {
  mechanism: "load-balancer";
}

/** A MultiClusterService that names no type, or that is gone and so no longer tells its type. */
export interface Untyped extends Declared, Partial<Pick<McsDeclared, "mcs" | "legacy">> {
  mechanism: "untyped";
}

/** The export and the import are created apart, so either may be missing. */
export interface KarmadaImport extends Declared {
  mechanism: "karmada-import";
  serviceExport?: ServiceExport;
  serviceImport?: ServiceImport;
  /** Why it is not known yet whether an export without an import serves an ingress. */
  usersUnknown?: Unknown;
}

/** An export whose slices an ingress or a load balancer takes from the control plane, so that it needs no import. */
export interface ServingExport extends Declared {
  mechanism: "serving-export";
  serviceExport: ServiceExport;
  /** Empty where only its owner shows that an ingress provider made it. */
  serves: { kind: string; name: string }[];
}

/** A service whose export Karmada places. */
export type Exporting = KarmadaImport | ServingExport;

/** The hub is not Karmada. The members hold the exports. */
export interface PlainImport extends Declared {
  mechanism: "plain-import";
  serviceImport?: ServiceImport;
}

/** What was asked for. Each member has a folder in `core/mechanisms`. */
export type Declaration = CrossCluster | LoadBalancer | Untyped | KarmadaImport | ServingExport | PlainImport;

/** False for the leftovers of a deleted service. */
export const isDeclared = ({ inEffect, objects }: Declared) => inEffect || objects.length > 0;

/** When the newest of the declaring objects was created. No gap is older than that. */
export function declaredAt({ declaration }: { declaration: Declared }): number | undefined {
  const times = declaration.objects.flatMap((object) => createdAt(object) ?? []);
  return times.length > 0 ? Math.max(...times) : undefined;
}

/** The name that clients call. */
export const dnsName = ({ id, declaration }: { id: ServiceName; declaration: Declared }) =>
  `${declaration.consumerServiceName}.${id.namespace}.svc`;
