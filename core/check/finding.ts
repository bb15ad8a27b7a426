import { CATALOGUE } from "../findings/catalogue";
import { type CheckCode, MANIFEST_CODES } from "../findings/catalogue/manifests";
import type { Severity } from "../findings/catalogue/scope";
import type { Text } from "../language/text";
import type { Path } from "../manifests/documents";
import { titleOfDocument } from "../manifests/objects";
import type { Source } from "./manifest";

export interface ManifestFinding {
  code: CheckCode;
  severity: Severity;
  file: string;
  line: number;
  summary: string;
  fix: string;
  /** The object at that line, as `Kind namespace/name`. */
  object?: string;
  cluster?: string;
  /** The template that Helm rendered the object from. */
  template?: string;
}

export interface Details {
  path?: Path;
  severity?: Severity;
  fix?: Text;
  cluster?: string;
}

const ENTRIES = { ...CATALOGUE, ...MANIFEST_CODES };

/** The severity and the fix are the code's usual ones, unless they are given. */
export function findingAt(source: Source, code: CheckCode, summary: Text, details: Details = {}): ManifestFinding {
  const { path, cluster, severity = ENTRIES[code].severity, fix = ENTRIES[code].fix } = details;
  return {
    code,
    severity,
    file: source.file,
    line: source.lineOf(path),
    summary: String(summary),
    fix: String(fix),
    object: titleOfDocument(source),
    cluster,
    template: source.template,
  };
}
