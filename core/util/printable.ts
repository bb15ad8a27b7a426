/** Text from a cluster must not move a terminal's cursor, or reorder what a reader sees. The result is one line. */
export const printable = (text: string) =>
  text.replace(/\s*\n\s*/g, " ").replace(/[\p{Cc}\p{Bidi_Control}]/gu, "\ufffd");
