import { isPlainObject } from "es-toolkit";
import {
  type Document,
  isMap,
  isNode,
  isScalar,
  isSeq,
  LineCounter,
  type Node,
  type Pair,
  parseAllDocuments,
  YAMLMap,
} from "yaml";
import { msg, type Text } from "../language/text";
import { yamlWithin } from "./pasted-text";

export type Path = readonly (string | number)[];

/** One object of a YAML stream, or one item of a List. */
export interface ManifestDocument {
  /** Empty where the document is no mapping. */
  raw: Record<string, unknown>;
  /** The line of a field, or of the nearest field around it that is there. */
  lineOf(path?: Path): number;
  /** The fields that are set twice. The last value counts. */
  repeated: Path[];
  /** No `---` parts it from the object before it. */
  joined: boolean;
  /** The template that Helm rendered it from. */
  template?: string;
}

/** A fault in a manifest's text, with a reason that is fit to show. */
export const invalid = (reason: Text) => Object.assign(new Error(String(reason)), { reason });

export const isInvalid = (error: unknown): error is ReturnType<typeof invalid> =>
  error instanceof Error && "reason" in error;

export const formatPath = (path: Path) =>
  path.map((step, index) => (typeof step === "number" ? `[${step}]` : `${index > 0 ? "." : ""}${step}`)).join("");

const keyOf = ({ key }: Pair) => String(isScalar(key) ? key.value : key);

/** Files that were pasted together read as one mapping, in which a repeated key starts the next object. */
function objectsIn(map: YAMLMap): YAMLMap[] {
  const runs: Pair[][] = [];
  for (const pair of map.items) {
    const run = runs.at(-1);
    if (run && !run.some((each) => keyOf(each) === keyOf(pair))) run.push(pair);
    else runs.push([pair]);
  }
  const objects: YAMLMap[] = [];
  for (const run of runs) {
    // Without a kind of its own, it only repeats a field of the object before it.
    if (objects.length === 0 || run.some((pair) => keyOf(pair) === "kind")) objects.push(new YAMLMap());
    objects.at(-1)?.items.push(...run);
  }
  return objects;
}

function repeatedIn(node: unknown, path: Path = []): Path[] {
  if (isSeq(node)) return node.items.flatMap((item, index) => repeatedIn(item, [...path, index]));
  if (!isMap(node)) return [];
  const seen = new Set<string>();
  return node.items.flatMap((pair) => {
    const key = keyOf(pair);
    if (seen.has(key) && key !== "<<") return [[...path, key]];
    seen.add(key);
    return repeatedIn(pair.value, [...path, key]);
  });
}

const startOf = (node: unknown): number | undefined =>
  isMap(node) && node.items[0] ? startOf(node.items[0].key) : isNode(node) ? node.range?.[0] : undefined;

function offsetOf(node: unknown, [step, ...rest]: Path): number | undefined {
  if (isSeq(node) && typeof step === "number") return offsetOf(node.items[step], rest) ?? startOf(node.items[step]);
  const pair = isMap(node) ? node.items.findLast((each) => keyOf(each) === step) : undefined;
  return pair && (offsetOf(pair.value, rest) ?? startOf(pair.key));
}

function syntaxFault(yaml: string, line: number, reason: string) {
  const text = yaml.split("\n")[line - 1] ?? "";
  if (/^ *\t/.test(text))
    return invalid(msg("Line {line}: it is indented with a tab, and YAML needs spaces.", { line }));
  if (text.includes("{{")) return invalid(msg("Line {line}: this is a template. Render it first.", { line }));
  return invalid(
    msg(
      "Line {line}: this is not valid YAML ({reason}). Remove any text that is no YAML, and put a line of --- between files.",
      { line, reason },
    ),
  );
}

/** Reads YAML or JSON as people save and paste it. It throws `invalid` where it cannot. */
export function readDocuments(text: string): { documents: ManifestDocument[]; strayLines: number[] } {
  const { yaml, strayLines } = yamlWithin(text);
  const lineCounter = new LineCounter();
  const lineAt = (offset = 0) => lineCounter.linePos(offset).line;

  function read(node: Node, document: Document, joined: boolean): ManifestDocument[] {
    const list = isMap(node) && /List$/.test(String(node.get("kind"))) ? node.get("items") : node;
    if (isSeq(list)) return list.items.filter(isNode).flatMap((item) => read(item, document, false));
    let value: unknown;
    try {
      value = node.toJS(document);
    } catch (error) {
      // An alias may have no anchor, or stand for gigabytes.
      throw syntaxFault(yaml, lineAt(startOf(node)), (error as Error).message);
    }
    const header = yaml.slice(document.range?.[0], startOf(node));
    return [
      {
        raw: isPlainObject(value) ? value : {},
        lineOf: (path = []) => lineAt(offsetOf(node, path) ?? startOf(node)),
        repeated: repeatedIn(node),
        joined,
        template: /^# Source: (.+)$/m.exec(header)?.[1],
      },
    ];
  }

  const parsed = parseAllDocuments(yaml, { lineCounter, prettyErrors: false, uniqueKeys: false, merge: true });
  const documents = parsed.flatMap((document) => {
    const { errors, contents } = document;
    if (errors[0]) throw syntaxFault(yaml, lineAt(errors[0].pos[0]), errors[0].message);
    if (!contents || (isScalar(contents) && contents.value === null)) return [];
    return (isMap(contents) ? objectsIn(contents) : [contents]).flatMap((node, index) =>
      read(node, document, index > 0),
    );
  });
  return { documents, strayLines };
}
