import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";

/** Decodes UTF-8, or the UTF-16 that a byte order mark announces, and turns every line ending into a newline. */
export const decodeText = (bytes: Uint8Array) => legacyHookDecode(bytes).replace(/\r\n?/g, "\n");
