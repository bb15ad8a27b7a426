import { isItemLine, isPromptOrFence, topLevelKey } from "@/core/util/terminal-lines";
import type { ExpectedError } from "../expected-error";
import { readJsonDocument, startsJson } from "./json-document";
import type { Document, Source } from "./source";
import { isDescription, isKubectlError, isTableHeader, leavesListsWhole } from "./terminal-text";
import { YamlOutline } from "./yaml-document";

const USE_YAML = "Run `kubectl get` for the same objects with `-o yaml`.";
const RUN_AGAIN = "Mend what kubectl complains of and run it again, or remove the file to diagnose without it.";
/** Enough of a text to tell JSON from YAML in braces, and from a prompt in brackets. */
const LOOKAHEAD = 200;
/** A log may have millions of lines that look like errors. */
const MAX_FAILURES = 10;

export interface Scan {
  /** The starts of the documents that an error follows, and that may therefore lack objects. */
  interrupted: Set<number>;
  /** Where a command gave an error or a table, and not objects. */
  failures: ExpectedError[];
  /** The first line that was skipped without being recognised. */
  strayTextAt?: number;
}

/** Cuts a file into its JSON and YAML documents, and accounts for the text between them. */
class Scanner {
  private readonly scan: Scan = { interrupted: new Set(), failures: [] };
  private yaml?: YamlOutline;
  /** Stray text since the open document's last line. It is damage if that document then goes on. */
  private breakAt?: number;
  /** The start of the last document, until a prompt shows that its command has ended. */
  private latest?: number;
  private inTable = false;

  constructor(
    private readonly source: Source,
    private readonly onDocument: (document: Document) => void,
  ) {}

  run(): Scan {
    const { text } = this.source;
    for (let offset = 0; offset < text.length; ) {
      const newline = text.indexOf("\n", offset);
      const end = newline === -1 ? text.length : newline;
      offset = this.take(text.slice(offset, end), offset) ?? end + 1;
    }
    this.closeYaml();
    return this.scan;
  }

  /** Returns where to go on, if that is not the next line. */
  private take(line: string, offset: number): number | undefined {
    const isIndented = line[0] === " " || line[0] === "\t";
    if (this.yaml && (isIndented || isItemLine(line) || (this.yaml.isFlow && line[0] === "}"))) {
      if (line.trim() !== "") this.addToYaml(this.yaml, line, offset);
    } else if (/^\s*(#|%YAML|$)/.test(line)) return undefined;
    else if (/^\s*[[{]/.test(line) && startsJson(this.source.text.slice(offset, offset + LOOKAHEAD)))
      return this.takeJson(offset);
    else if (isKubectlError(line)) this.takeError(line, offset);
    else if (/^(---|\.\.\.)(\s|$)/.test(line)) this.closeYaml();
    else if (topLevelKey(line) || isItemLine(line) || line[0] === "{") this.takeYaml(line, offset);
    else this.takeText(line, offset);
    return undefined;
  }

  private takeJson(offset: number): number {
    this.closeYaml();
    return this.keep(readJsonDocument(this.source, offset)).end;
  }

  private takeYaml(line: string, offset: number): void {
    const key = topLevelKey(line);
    if (!key || this.yaml?.isEndedBy(key)) this.closeYaml();
    this.yaml ??= new YamlOutline(this.source, offset, line[0] === "{");
    this.inTable = false;
    this.addToYaml(this.yaml, line, offset, key);
  }

  private addToYaml(yaml: YamlOutline, line: string, offset: number, key?: string): void {
    if (this.breakAt !== undefined)
      throw this.source.problemAt(this.breakAt, "this line breaks into the YAML, as when a terminal wraps a long line");
    yaml.add(line, offset, key);
  }

  private takeError(line: string, offset: number): void {
    this.closeYaml();
    if (this.latest !== undefined && !leavesListsWhole(line)) this.scan.interrupted.add(this.latest);
    this.fail(offset, `this is an error from kubectl (${line.slice(0, 200)})`, RUN_AGAIN);
  }

  private takeText(line: string, offset: number): void {
    if (isDescription(line))
      throw this.source.problemAt(offset, "this is what `kubectl describe` prints, and not the objects", USE_YAML);
    if (isTableHeader(line)) {
      this.closeYaml();
      this.inTable = true;
      this.fail(offset, "this is the table that `kubectl get` prints, and not the objects", USE_YAML);
    } else if (isPromptOrFence(line)) {
      this.closeYaml();
      this.latest = undefined;
      this.inTable = false;
    } else if (!this.inTable) {
      this.scan.strayTextAt ??= offset;
      if (this.yaml) this.breakAt ??= offset;
    }
  }

  private fail(offset: number, cause: string, nextStep: string): void {
    const { failures } = this.scan;
    if (failures.length < MAX_FAILURES) failures.push(this.source.problemAt(offset, cause, nextStep));
  }

  private closeYaml(): void {
    if (this.yaml) this.keep(this.yaml.toDocument());
    this.yaml = undefined;
    this.breakAt = undefined;
  }

  private keep(document: Document): Document {
    this.onDocument(document);
    this.latest = document.start;
    this.inTable = false;
    return document;
  }
}

export function scanDocuments(source: Source, onDocument: (document: Document) => void): Scan {
  const nul = source.text.indexOf("\0");
  if (nul !== -1) throw source.problemAt(nul, "it has a NUL character", "Save the file as UTF-8 text.");
  return new Scanner(source, onDocument).run();
}
