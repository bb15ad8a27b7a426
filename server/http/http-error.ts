import type { Text } from "@/core/language/text";

/** Why our own server turns a request away. Anyone may read it, so it says nothing of the fleet. */
export class HttpError extends Error {
  constructor(
    readonly status: number,
    readonly reason: Text,
    readonly nextStep: Text,
    readonly headers: Record<string, string | number> = status === 401 ? { "WWW-Authenticate": "Bearer" } : {},
  ) {
    super(String(reason));
  }
}
