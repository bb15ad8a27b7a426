import type { Failure } from "@/core/api/result";
import type { Unknown, WhyUnknown } from "@/core/fleet/reader";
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
export class Problem extends Error {
  // Next.js loads its own copy of this class, so `instanceof` cannot be used.
  readonly isProblem = true;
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

export const isProblem = (error: unknown): error is Problem => (error as Problem | undefined)?.isProblem === true;

export const statusOf = (error: unknown) => (isProblem(error) ? error.details.status : undefined);

export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

/** The message, in a form that can still be put into another language. */
export const textOf = (error: unknown): Text => (isProblem(error) ? error.text : messageOf(error));

export const failureOf = (error: unknown): Failure => ({
  message: textOf(error),
  nextStep: isProblem(error) ? error.details.nextStep : undefined,
});

export const unknownOf = (error: unknown): Unknown => ({
  ...failureOf(error),
  why: (isProblem(error) && error.details.why) || "unreachable",
});

export const problemOf = ({ message, why, nextStep }: Unknown) => new Problem(message, { why, nextStep });
