import type { Text } from "@/core/language/text";
import { isExpected } from "../expected-error";
import { internalServerError } from "../http/http-error";
import { logIfUnexpected } from "../unexpected";

/** What to tell the user of a step that failed. A fault in Fairlead goes to the log instead. */
export function reasonFor(doing: string, error: unknown): Text {
  logIfUnexpected(doing, error);
  return (isExpected(error) ? error : internalServerError(error)).text;
}
