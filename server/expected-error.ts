import type { Failure } from "@/core/api/result";
import { INTERNAL_ERROR, type Unknown, type WhyUnknown } from "@/core/fleet/reader";
import type { Text } from "@/core/language/text";

interface Details {
  nextStep?: Text;
  why?: WhyUnknown;
  /** The apiserver's HTTP status, or the one that our API should answer with. */
  status?: number;
  /** The apiserver's Status object. */
  body?: { reason?: string; message?: string; details?: { name?: string; kind?: string } };
  retryAfterMs?: number;
}

/** An expected error, whose message is meant for the user. Any other error is a fault in Fairlead. */
export class ExpectedError extends Error {
  // Next.js loads its own copy of this class, so `instanceof` cannot be used.
  readonly isExpected = true;
  readonly details: Details;

  /** `cause` is the error that this one explains. It is for the log, and is never sent to a user. */
  constructor(
    readonly text: Text,
    { cause, ...details }: Details & { cause?: unknown } = {},
  ) {
    super(String(text), cause === undefined ? undefined : { cause });
    this.details = details;
  }
}

export const isExpected = (error: unknown): error is ExpectedError =>
  (error as ExpectedError | undefined)?.isExpected === true;

export const statusOf = (error: unknown) => (isExpected(error) ? error.details.status : undefined);

export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

/** The message, in a form that can still be translated. */
export const textOf = (error: unknown): Text => (isExpected(error) ? error.text : messageOf(error));

export const failureOf = (error: unknown): Failure => ({
  message: textOf(error),
  nextStep: isExpected(error) ? error.details.nextStep : undefined,
});

/** Why a read failed. A fault in Fairlead says nothing about the cluster, and the caller must log it. */
export const unknownOf = (error: unknown): Unknown =>
  isExpected(error) ? { ...failureOf(error), why: error.details.why ?? "unreachable" } : INTERNAL_ERROR;

export const errorOf = ({ message, why, nextStep }: Unknown, cause?: unknown) =>
  new ExpectedError(message, { why, nextStep, cause });

/** For a `catch` around I/O, which must not explain a mistake in our code as a failure of the I/O. */
export function rethrowIfBug(error: unknown): void {
  if (error instanceof TypeError || error instanceof RangeError || error instanceof ReferenceError) throw error;
}

/** For a `catch` that can do without the result. It still lets a fault in Fairlead through. */
export function ignoreExpected(error: unknown): undefined {
  if (!isExpected(error)) throw error;
}

/** For a `catch` around I/O whose own message says enough, such as "EACCES: permission denied, open 'x'". */
export function throwAsExpected(error: unknown): never {
  rethrowIfBug(error);
  throw isExpected(error) ? error : new ExpectedError(messageOf(error), { cause: error });
}
