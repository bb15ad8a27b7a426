import { Composer, CST, Lexer, Parser } from "yaml";
import { messageOf, Problem } from "../problem";

const MAX_NESTING = 100;

export interface ParsedDocument {
  value: unknown;
  /** The line on which a path into the value starts, as near as can be told. */
  lineOf(path: (string | number)[]): number;
  lastLine: number;
}

const SAVE_AGAIN = "Save the output of `kubectl get ... -o yaml` again.";

export const fileProblem = (file: string, line: number, cause: string, nextStep = SAVE_AGAIN) =>
  new Problem(`${file}, line ${line}: ${cause}.`, { nextStep });

/** A file that exceeds a limit is refused even where a file that is only malformed would be skipped. */
const limitProblem = (file: string, line: number, cause: string) =>
  new Problem(`${file}, line ${line}: ${cause}.`, { nextStep: SAVE_AGAIN, status: 413 });

function lineAt(text: string, offset: number): number {
  let line = 1;
  for (let at = text.indexOf("\n"); at !== -1 && at < offset; at = text.indexOf("\n", at + 1)) line++;
  return line;
}

const lastLineOf = (text: string) => lineAt(text, text.trimEnd().length);

/** Splits JSON values that were appended to one file, and checks their depth before any is built. */
function parseJson(file: string, text: string): ParsedDocument[] {
  const documents: ParsedDocument[] = [];
  let [depth, start, end] = [0, 0, 0];
  const items: number[] = [];
  for (const { 0: token, index } of text.matchAll(/"[^"\\\n]*(?:\\.[^"\\\n]*)*"?|[[\]{}]/g)) {
    if (token === "{" || token === "[") {
      if (depth === 0) start = index;
      if (depth === 2 && token === "{") items.push(index);
      if (++depth > MAX_NESTING)
        throw limitProblem(file, lineAt(text, index), `it is nested more than ${MAX_NESTING} levels deep`);
    } else if ((token === "}" || token === "]") && --depth === 0) {
      const [from, offsets] = [start, items.splice(0)];
      end = index + 1;
      try {
        const value = JSON.parse(text.slice(from, end));
        documents.push({
          value,
          lastLine: 0,
          lineOf: ([key, item]) => lineAt(text, (key === "items" ? offsets[Number(item)] : undefined) ?? from),
        });
      } catch (error) {
        const position = Number(/position (\d+)/.exec(messageOf(error))?.[1] ?? 0);
        throw fileProblem(
          file,
          lineAt(text, from + position),
          `this is not valid JSON (${messageOf(error).replace(/ in JSON.*|, (\.\.\.)?".*/s, "")})`,
        );
      }
    }
  }
  if (depth > 0) throw fileProblem(file, lastLineOf(text), "the file is cut short, in the middle of its JSON");
  if (text.slice(end).trim())
    throw fileProblem(file, lineAt(text, end + text.slice(end).search(/\S/)), "text follows the end of the JSON");
  return documents;
}

/** `kubectl get >> file` appends documents with no `---` between them, so a repeated `apiVersion` starts one too. */
function splitAppended(text: string): { source: string; offset: number }[] {
  const starts = [0];
  let seen = false;
  for (const { 0: token, index } of text.matchAll(/^(---|apiVersion:)/gm)) {
    if (token !== "---" && seen) starts.push(index);
    seen = token !== "---";
  }
  return starts.map((offset, index) => ({ source: text.slice(offset, starts[index + 1]), offset }));
}

function parseYaml(file: string, text: string, source: string, offset: number): ParsedDocument[] {
  const line = (position: number) => lineAt(text, offset + position);
  const parser = new Parser();
  const tokens: CST.Token[] = [];
  let previous = "";
  for (const lexeme of new Lexer().lex(source)) {
    if (previous !== CST.SCALAR && CST.tokenType(lexeme) === "alias")
      throw limitProblem(file, line(parser.offset), `YAML aliases such as ${lexeme.slice(0, 40)} are not expanded`);
    tokens.push(...parser.next(lexeme));
    // The stack also holds the document, and the scalar being read.
    if (parser.stack.length > MAX_NESTING + 2)
      throw limitProblem(file, line(parser.offset), `it is nested more than ${MAX_NESTING} levels deep`);
    previous = lexeme;
  }
  tokens.push(...parser.end());
  return [...new Composer({ uniqueKeys: false }).compose(tokens)].map((document) => {
    const [error] = document.errors;
    if (error) {
      const at = Math.min(line(error.pos[0]), lastLineOf(text));
      throw fileProblem(
        file,
        at,
        at === lastLineOf(text) && error.code !== "TAB_AS_INDENT"
          ? `the file is cut short (${error.message})`
          : `this is not valid YAML (${error.message})`,
      );
    }
    return {
      value: document.toJS(),
      get lastLine() {
        return Math.min(line(document.range[1]), lastLineOf(text));
      },
      lineOf: (path) =>
        line((document.getIn(path, true) as { range?: number[] } | undefined)?.range?.[0] ?? document.range[0]),
    };
  });
}

const TABLE_HEADER = /^(NAMESPACE|NAME|LAST SEEN)( {2,}|\t+)[A-Z]/m;
const KUBECTL_ERROR = /^(Error from server|error: |Unable to connect to the server|The connection to the server).*/m;

export function parseDocuments(file: string, raw: string): ParsedDocument[] {
  // YAML would read it as one long string, and the cluster would seem to be missing.
  if (raw.includes("\0"))
    throw fileProblem(file, lineAt(raw, raw.indexOf("\0")), "it has a NUL character", "Save the file as UTF-8 text.");
  // `2>&1` puts kubectl's warnings in the file, and copying from a ticket adds Markdown fences. These lines are
  // emptied, which keeps the line numbers.
  const text = raw.replace(/^(No resources found|Warning: |```).*/gm, "");
  const table = TABLE_HEADER.exec(text);
  if (table)
    throw fileProblem(
      file,
      lineAt(text, table.index),
      "this is the table that `kubectl get` prints, and not the objects",
      "Run the same command with `-o yaml`.",
    );
  const failure = KUBECTL_ERROR.exec(text);
  if (failure)
    throw fileProblem(file, lineAt(text, failure.index), `this is an error from kubectl (${failure[0].slice(0, 200)})`);
  if (/^\s*(\{\s*("|\}|$)|\[)/.test(text)) return parseJson(file, text);
  return splitAppended(text).flatMap(({ source, offset }) => parseYaml(file, text, source, offset));
}
