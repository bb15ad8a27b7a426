import { CORE_SCHEMA, type LoadOptions, load, YAMLException } from "js-yaml";
import { isItemLine } from "@/core/util/terminal-lines";
import { ensureMemoryForItems, ensureMemoryToParse, MAX_NESTING } from "./limits";
import type { Document, Source, Span } from "./source";

const ALIAS = /\*[^\s,\]}]{1,40}/;

const aliasError = (source: Source, offset: number, alias: string) =>
  source.problemAt(
    offset,
    `YAML aliases such as ${alias} are not expanded`,
    "Save kubectl's own output, which has none, or expand them with `yq 'explode(.)'`.",
  );

function syntaxError(source: Source, { reason, mark }: YAMLException, start: number) {
  const last = source.lastBefore(source.text.length);
  const offset = Math.min(start + (mark?.position ?? 0), last);
  const alias = /^unidentified alias "(.{1,40})/.exec(reason)?.[1];
  if (alias) return aliasError(source, offset - 1, `*${alias.replace(/"$/, "")}`);
  if (reason.includes("maxDepth")) return source.problemAt(offset, `it is nested more than ${MAX_NESTING} levels deep`);
  const isCut = source.lineAt(offset) === source.lineAt(last) && !reason.startsWith("tab");
  return source.problemAt(offset, `${isCut ? "the file is cut short" : "this is not valid YAML"} (${reason})`);
}

/** A few aliases can stand for gigabytes once they are followed. An alias is the only node with a value and no kind. */
function refuseAliases(source: Source, start: number): LoadOptions["listener"] {
  let opened = 0;
  return (event, { position, kind, result, input }) => {
    if (event === "open") opened = position;
    else if (kind === null && result !== null) {
      const alias = ALIAS.exec(input.slice(opened, position));
      if (alias) throw aliasError(source, start + opened + alias.index, alias[0]);
    }
  };
}

function parse(source: Source, { start, end }: Span): unknown {
  const yaml = source.text.slice(start, end);
  ensureMemoryToParse(source.path, yaml);
  // The core schema leaves times as strings, and `json` lets a repeated key win, as Kubernetes does.
  const options = { schema: CORE_SCHEMA, json: true, maxDepth: MAX_NESTING, listener: refuseAliases(source, start) };
  try {
    // The parser's strings are views of the text, and would keep all of it in memory. These are copies.
    return JSON.parse(JSON.stringify(load(yaml, options) ?? null));
  } catch (error) {
    throw error instanceof YAMLException ? syntaxError(source, error, start) : error;
  }
}

/** Takes the lines of one document, and notes where each of its items starts. */
export class YamlOutline {
  private readonly keys = new Set<string>();
  private readonly itemStarts: number[] = [];
  private isSliceOrUnknown = true;
  /** Whether the lines are those of `items`, or of a document that is only a sequence. */
  private inItems = true;
  private itemIndent?: number;
  private itemsEnd?: number;
  private end: number;

  constructor(
    private readonly source: Source,
    private readonly start: number,
    /** Written in braces, as `-o kyaml` does. */
    readonly isFlow: boolean,
  ) {
    this.end = start;
  }

  /**
   * `kubectl get >> file` puts no `---` between documents, so a key that is repeated starts the next one. Keys are in
   * alphabetical order, which puts an EndpointSlice's `addressType` before its `apiVersion`.
   */
  isEndedBy = (key: string) => this.isFlow || this.keys.has(key) || (key === "addressType" && !this.isSliceOrUnknown);

  add(line: string, offset: number, key?: string): void {
    this.end = offset + line.length + 1;
    if (key) this.addKey(key, line, offset);
    else if (this.inItems && !this.isFlow) {
      this.itemIndent ??= line.search(/[^ ]/);
      const indent = this.itemIndent;
      if (line[indent] === "-" && isItemLine(line.trimStart()) && line.search(/[^ ]/) === indent)
        ensureMemoryForItems(this.source.path, this.itemStarts.push(offset));
      else if (this.itemStarts.length === 0) this.inItems = false;
    }
  }

  toDocument(): Document {
    const { source, start, end, itemStarts, itemsEnd = end } = this;
    const [first] = itemStarts;
    if (first === undefined) return { start, end, value: parse(source, { start, end }), items: [] };
    const around = [parse(source, { start, end: first }), parse(source, { start: itemsEnd, end })];
    function* items() {
      for (const [index, itemStart] of itemStarts.entries()) {
        const sequence = parse(source, { start: itemStart, end: itemStarts[index + 1] ?? itemsEnd }) as unknown[];
        for (const value of sequence) yield { value, start: itemStart };
      }
    }
    return { start, end, value: this.keys.size > 0 ? Object.assign({}, ...around) : [], items: items() };
  }

  private addKey(key: string, line: string, offset: number): void {
    if (this.keys.size === 0 && this.itemStarts.length > 0)
      throw this.source.problemAt(this.start, "the start of this list is missing");
    if (this.itemStarts.length > 0) this.itemsEnd ??= offset;
    if (key === "apiVersion") this.isSliceOrUnknown = line.includes("discovery.k8s.io");
    this.inItems = /^items:\s*$/.test(line);
    this.keys.add(key);
  }
}
