import type { Declaration } from "../flow/declaration";
import type { Flow } from "../flow/types";
import type { Text } from "../language/text";
import type { Kind } from "../objects/kinds";
import { type ArgsOf, CATALOGUE, type Code } from "./catalogue";
import type { Entry, Wording } from "./catalogue/entry";
import type { Hop, KarmadaPartName, Scope, Severity } from "./catalogue/scope";
import type { Held } from "./standing";

/** The object and field that prove a finding. With a selector and no name, it stands for a set of objects. */
export interface Evidence {
  cluster: string;
  kind: Kind;
  namespace?: string;
  name?: string;
  selector?: string;
  field: string;
}

/** One object, by its place. */
export type ObjectRef = Pick<Evidence, "cluster" | "kind" | "namespace" | "name">;

export interface Details extends Partial<Scope> {
  evidence: Evidence;
  /** The object that has to change, where that is not the one that proves it. */
  culprit?: ObjectRef;
  /** The part of Karmada that is at fault, where the rule knows it. */
  part?: KarmadaPartName;
  /** The end of the way at which the cause lies, where its hop does not tell. */
  blames?: "provider" | "consumer" | "neither";
  /** Any error at an earlier hop of the same consumer explains it. */
  symptom?: boolean;
  /** It does no harm by itself, and is dropped unless it explains another finding. */
  onlyAsCause?: boolean;
  /** Letting Fairlead sync the service would help. A rule sets it only to say that it would not. */
  syncCanCure?: boolean;
  /** Karmada's or an apiserver's own message. */
  quote?: Text;
  /** The separate gaps that make it up, where each has a grace period of its own. */
  gaps?: string[];
  /** When it began, by the objects' timestamps. */
  since?: number;
  /** When it began, where an apiserver has recorded just that. */
  recordedAt?: number;
  /** Our running engine makes up for all of it. */
  covered?: boolean;
}

/** What a rule reports, before root causes and the grace period are applied. */
export interface Draft extends Details, Pick<Wording<never>, "why" | "fix"> {
  code: Code;
  severity: Severity;
  hop: Hop;
  summary: Text;
  /** What the summary was made from. */
  args: unknown;
}

/** When an alarm began. */
export interface Onset {
  at: number;
  /** Its beginning was not watched, so it may be older. */
  atLeast: boolean;
}

export interface Finding extends Draft {
  rootCause: boolean;
  converging: boolean;
  /** When it was first seen, for one that had to outlast the grace period. */
  beganAt?: number;
  onset?: Onset;
  /** It can no longer be seen, and nothing shows that it has cleared. */
  held?: Held;
}

export type Rule<D extends Declaration = Declaration> = (flow: Flow<D>) => Draft[];

export function draft<C extends Code>(code: C, args: ArgsOf<C>, details: Details): Draft {
  const entry = CATALOGUE[code] as Entry<ArgsOf<C>>;
  return {
    ...details,
    code,
    args,
    severity: details.severity ?? entry.severity,
    hop: details.hop ?? entry.hop,
    summary: entry.summary(args),
    why: entry.why,
    fix: entry.advice?.(args) ?? entry.fix,
  };
}

/** Words to use in place of the catalogue's. */
export type Wordings = { [C in Code]?: Wording<ArgsOf<C>> };

export function reworded(original: Draft, wordings: Wordings): Draft {
  const wording: Wording<unknown> | undefined = wordings[original.code];
  return wording ? { ...original, ...wording, summary: wording.summary(original.args) } : original;
}

export const affects = ({ consumers }: Pick<Draft, "consumers">, consumer: string) =>
  consumers?.includes(consumer) ?? true;

/** Whether some consumer is affected by both findings. */
export const shareConsumer = (one: Pick<Draft, "consumers">, { consumers }: Pick<Draft, "consumers">) =>
  !one.consumers?.length || !consumers?.length || consumers.some((consumer) => affects(one, consumer));

/** Identifies a finding across successive diagnoses of a service. */
export const alarmKey = ({ code, cluster }: Pick<Draft, "code" | "cluster">) => `${code} ${cluster}`;

export const isInconclusive = ({ code }: Pick<Draft, "code">) => CATALOGUE[code].inconclusive === true;

/** It takes any code, as an outage has one of its own, and the history may hold one that the catalogue has lost. */
export const isFoundByTest = ({ code }: { code: string }) => CATALOGUE[code as Code]?.foundByTest === true;

/** Whether it lowers the health to degraded. */
export const lowersHealth = (finding: Pick<Draft, "severity" | "code">) =>
  finding.severity !== "info" && !isInconclusive(finding);

/** Whether it says that a whole cluster is not ready or cannot be read. */
export const isOfWholeCluster = ({ code }: Pick<Draft, "code">) =>
  code === "cluster-not-ready" || code === "cluster-unreadable";

/** Whether the findings say that the control plane could not be read. */
export const isHubUnread = ({ facts }: Flow, findings: Pick<Draft, "code" | "cluster">[]) =>
  findings.some(({ code, cluster }) => code === "cluster-unreadable" && cluster === facts.fleet.controlPlane);

/** Whether a diagnosis only stands in for one that threw. */
export const hasInternalError = ({ findings }: { findings: Pick<Draft, "code">[] }) =>
  findings.some(({ code }) => code === "internal-error");

/** Whether it is among the root causes that people are shown. */
export const isCause = ({ rootCause, severity }: Pick<Finding, "rootCause" | "severity">) =>
  rootCause && severity !== "info";

/** Whether an error that a consumer feels fails it even though its counts show no loss. */
export const failsDespiteCounts = ({ held, cluster, hop }: Finding, consumer: string) =>
  held !== undefined || cluster === consumer || hop === "network";
