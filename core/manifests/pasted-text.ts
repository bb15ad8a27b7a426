import { isChatter, isItemLine, isPromptOrFence, topLevelKey, withoutMargin } from "../util/terminal-lines";

// What a terminal, a ticket or a chat adds to YAML. Line numbers stay as they were.

const HEREDOC = /<<-?\s*['"]?\w+|^EOF\s*$|^PS .*> /;
/** What `kubectl apply` answers. */
const RECEIPT = /^[\w.-]+\/\S+ (created|configured|unchanged)\s*$/;

const isYaml = (line: string) => /^(\s|#|$)/.test(line) || topLevelKey(line) !== undefined || isItemLine(line);

const isFromShell = (line: string) =>
  !isYaml(line) && !line.startsWith("{") && (isPromptOrFence(line) || HEREDOC.test(line) || RECEIPT.test(line));

/** A shell puts `> ` before each line of a here-document, and so does a quotation in Markdown. */
const unquoted = (text: string) => (/^> +kind:/m.test(text) ? text.replace(/^> ?/gm, "") : text);

/** `strayLines` are the lines that were no YAML. Each prompt or fence ends the document before it. */
export function yamlWithin(text: string): { yaml: string; strayLines: number[] } {
  const plain = text
    .replace(/\r\n?/g, "\n")
    .replace(/^\ufeff/gm, "")
    .replaceAll("\u00a0", " ");
  const strayLines: number[] = [];
  const lines = withoutMargin(unquoted(plain))
    .split("\n")
    .map((line, index) => {
      if (!isChatter(line) && !isFromShell(line)) return line;
      strayLines.push(index + 1);
      return isChatter(line) ? "" : "---";
    });
  // kubectl takes one JSON object after another, and YAML needs a separator between them.
  return { yaml: lines.join("\n").replace(/^((?:\{.*)?\}[ \t]*\n\s*)(?<=\n)(?=\{)/gm, "$1--- "), strayLines };
}
