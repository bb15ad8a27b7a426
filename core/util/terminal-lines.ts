// Tells the lines of YAML from what a terminal, kubectl's stderr or a ticket adds to them.

/** A line that may stand anywhere: one of kubectl's log or warnings, or a note that a command found nothing. */
export const CHATTER = /^(?:[EWI]\d{4} \d\d:\d\d:\d\d\.\d+ |Warning: |No resources found).*/gm;

export const isChatter = (line: string) => line.search(CHATTER) === 0;

/** Text that was pasted as a block of code may be indented as a whole. */
export function withoutMargin(text: string): string {
  if (/^[^\s`#]/m.test(text)) return text;
  const margin = /^[ \t]+(?=[^\s`#])/m.exec(text)?.[0];
  return margin ? text.replace(new RegExp(`^${margin}`, "gm"), "") : text;
}

/** A shell's prompt, with or without a command, or a Markdown fence. */
export const isPromptOrFence = (line: string) =>
  /^(```|~~~|[$%>+❯➜] )|\b(kubectl|karmadactl|k|oc)(\.exe)? (.* )?get |^\S{0,80}( \S{1,80}){0,2}[$#%>❯]\s*$|^\S+@\S+.{0,80}[$#%] /.test(
    line.slice(0, 400),
  );

const KEY = /^["']?([a-z][\w.-]*)["']? *:(?:\s|$)/;

/** The key that a line sets at the top of a document. Those of Kubernetes start in lower case, unlike most prose. */
export const topLevelKey = (line: string) => KEY.exec(line)?.[1];

export const isItemLine = (line: string) => /^-(\s|$)/.test(line);
