import { stripVTControlCharacters } from "node:util";

// What a terminal, kubectl's stderr or a ticket adds to the objects.

/** A line that may stand anywhere: one of kubectl's log or warnings, or a note that a command found nothing. */
const CHATTER = /^(?:[EWI]\d{4} \d\d:\d\d:\d\d\.\d+ |Warning: |No resources found).*/gm;

/** Text that was pasted as a block of code may be indented as a whole. */
function withoutMargin(text: string): string {
  if (/^[^\s`#]/m.test(text)) return text;
  const margin = /^[ \t]+(?=[^\s`#])/m.exec(text)?.[0];
  return margin ? text.replace(new RegExp(`^${margin}`, "gm"), "") : text;
}

/** Removes colours, a margin, chatter and the byte order marks of joined files. Line numbers stay as they were. */
export const tidy = (text: string) =>
  withoutMargin(text.includes("\x1b") ? stripVTControlCharacters(text) : text)
    .replace(/^\ufeff/gm, "")
    .replace(CHATTER, "");

export const isKubectlError = (line: string) =>
  /^(Error from server|[Ee]rror: |Unable to connect to the server|The connection to the server)/.test(line);

/** After such an error a kind or an object is absent as a whole. After any other, a list may lack some of its pages. */
export const leavesListsWhole = (error: string) =>
  /^Error from server \((Forbidden|NotFound|MethodNotAllowed)\)|doesn't have a resource type/.test(error);

export const isTableHeader = (line: string) => /^(NAMESPACE|NAME|LAST SEEN)( {2,}|\t+)[A-Z]/.test(line);

export const isDescription = (line: string) => /^Name:( {2,}|\t)/.test(line);

/** A shell's prompt, with or without a command, or a Markdown fence. */
export const isPromptOrFence = (line: string) =>
  /^(```|~~~|[$%>+❯➜] )|\b(kubectl|karmadactl|k|oc)(\.exe)? (.* )?get |^\S{0,80}( \S{1,80}){0,2}[$#%>❯]\s*$|^\S+@\S+.{0,80}[$#%] /.test(
    line.slice(0, 400),
  );
