import type { Code } from "./index";
import type { Severity } from "./scope";

/** The codes that only a check of manifests reports. It is a command, so they are in English alone. */
export const MANIFEST_CODES = {
  "unknown-field": {
    title: "A field does not exist",
    severity: "error",
    why: "An apiserver refuses the object or drops the field, depending on the tool that applies it. A list of clusters that is dropped means every cluster.",
    fix: "Correct the field's spelling or its indentation.",
  },
  "repeated-field": {
    title: "A field is set twice",
    severity: "error",
    why: "Only the last value counts, and kubectl does not say so.",
    fix: "Keep one of the two.",
  },
  "separator-missing": {
    title: "Two objects run together",
    severity: "error",
    why: "Without a separator they are one document, in which the fields of the last replace those of the first.",
    fix: "Put a line of `---` between them.",
  },
  "stray-text": {
    title: "A line is no YAML",
    severity: "info",
    why: "The check reads past a shell's prompt or a Markdown fence, and kubectl does not.",
    fix: "Remove the line before the file is applied.",
  },
  "manifest-invalid": {
    title: "An object is not valid",
    severity: "error",
    why: "The apiserver or Karmada's webhook would refuse it.",
    fix: "Correct the field.",
  },
  "service-overwritten": {
    title: "A member's own Service would be overwritten",
    severity: "warning",
    why: "A MultiClusterService takes over a Service of its name in each of its clusters.",
    fix: "Compare the two Services first.",
  },
  "node-port-taken": {
    title: "A nodePort is taken in a member",
    severity: "error",
    why: "The member's apiserver refuses a Service whose nodePort another has.",
    fix: "Give one of the two another nodePort.",
  },
  "sync-not-allowed": {
    title: "The service may not opt in to sync",
    severity: "error",
    why: "The engine acts only in the namespaces of `--sync-namespaces`.",
    fix: "Remove the annotation, or give the check the same `--sync-namespaces` as the engine.",
  },
  "not-checked": {
    title: "A service was not checked against the fleet",
    severity: "warning",
    why: "What the preflight needs could not be read, or the fleet runs Karmada v1.8. So only the rules for files were applied.",
    fix: "Let the credentials read it, or take a snapshot that holds it.",
  },
} satisfies Record<string, { title: string; severity: Severity; why: string; fix: string }>;

export type CheckCode = Code | keyof typeof MANIFEST_CODES;
