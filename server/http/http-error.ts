import { msg, type Text } from "@/core/language/text";
import { ExpectedError } from "../expected-error";

/** An error that may be sent to someone who has not signed in, so it says nothing about the fleet. */
export class HttpError extends ExpectedError {
  readonly headers: Record<string, string>;

  constructor(
    readonly status: number,
    readonly reason: Text,
    readonly nextStep: Text,
    { retryAfterSeconds, cause }: { retryAfterSeconds?: number; cause?: unknown } = {},
  ) {
    super(reason, { status, nextStep, cause });
    this.headers = {
      ...(status === 401 && { "WWW-Authenticate": "Bearer" }),
      ...(retryAfterSeconds !== undefined && { "Retry-After": String(retryAfterSeconds) }),
    };
  }
}

/** What a user is told about a fault in Fairlead. The fault's own message is for the log alone. */
export const internalServerError = (cause: unknown) =>
  new HttpError(500, msg("Fairlead could not answer."), msg("Its log has the cause."), { cause });
