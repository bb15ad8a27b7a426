/** Decodes a file as editors and shells write them: UTF-8 or UTF-16, with or without a BOM, with any line ending. */
export function decodeText(bytes: Uint8Array): string {
  const [first, second] = bytes;
  const littleEndian = (first === 0xff && second === 0xfe) || (first !== 0 && second === 0);
  const bigEndian = (first === 0xfe && second === 0xff) || (first === 0 && second !== 0);
  return new TextDecoder(littleEndian ? "utf-16le" : bigEndian ? "utf-16be" : "utf-8")
    .decode(bytes)
    .replace(/\r\n?/g, "\n");
}

/** Text from a cluster must not move the cursor, or reorder what a terminal shows. */
export const printable = (text: string) =>
  text.replace(/\s*\n\s*/g, " ").replace(/[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, "\ufffd");
