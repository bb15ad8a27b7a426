import { stripVTControlCharacters } from "node:util";
import { CHATTER, withoutMargin } from "@/core/util/terminal-lines";

// What a terminal, kubectl's stderr or a ticket adds to the objects.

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
