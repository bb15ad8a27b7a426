import type { Text } from "@/core/language/text";
import { printable } from "@/core/util/printable";

const MOST_CHARACTERS = 400;

/** What a credential plugin or an auth provider says as it fails may hold a token. */
const CREDENTIAL_OUTPUT = /(The credential plugin .+? failed|The credentials of .+? cannot be loaded): .*/;
/** A proxy's error page may echo the request's headers. */
const TOKEN = /\b(Bearer|Basic) \S{8,}|\beyJ[\w-]+\.[\w.-]+/g;

/** A sentence as the value of a label. It needs no sign-in to read, and is sent on to chats and pagers. */
export function labelText(text: Text): string {
  const line = printable(String(text)).replace(CREDENTIAL_OUTPUT, "$1.").replace(TOKEN, "[hidden]");
  return line.length > MOST_CHARACTERS ? `${line.slice(0, MOST_CHARACTERS - 1).replace(/\p{Cs}$/u, "")}…` : line;
}
