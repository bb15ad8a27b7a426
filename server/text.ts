import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";

/** Decodes UTF-8, or the UTF-16 that a byte order mark announces, and turns every line ending into a newline. */
export const decodeText = (bytes: Uint8Array) => legacyHookDecode(bytes).replace(/\r\n?/g, "\n");

/** Text from a cluster must not move the cursor, or reorder what a terminal shows. */
export const printable = (text: string) =>
  text.replace(/\s*\n\s*/g, " ").replace(/[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, "\ufffd");
