import { msg } from "@/core/language/text";
import type { Failure, Result } from "@/core/util/result";

export class ApiError extends Error {
  constructor(
    readonly failure: Failure,
    readonly status?: number,
  ) {
    super(String(failure.message));
  }
}

const NO_ANSWER: Failure = {
  message: msg`Fairlead's server does not answer.`,
  nextStep: msg`Check that it still runs. If it was started again, open the new link that it printed.`,
};

export async function apiFetch(path: string): Promise<Response> {
  const response = await fetch(`/api/v1${path}`).catch(() => {
    throw new ApiError(NO_ANSWER);
  });
  if (response.ok) return response;
  if (response.status === 401 && document.body.dataset.signedIn)
    location.assign(`/auth/sign-in?next=${encodeURIComponent(location.pathname + location.search)}`);
  const body = await response.json().catch(() => undefined);
  throw new ApiError(body?.error ?? { message: msg`Fairlead's server answered ${response.status}.` }, response.status);
}

export const getJson = async <T>(path: string): Promise<T> => (await apiFetch(path)).json();

/** Turns a server action's result into a value or an ApiError, as React Query expects. */
export async function unwrap<T>(action: Promise<Result<T>>): Promise<T> {
  const { value, error } = await action.catch(() => ({ value: undefined, error: NO_ANSWER }));
  if (error) throw new ApiError(error);
  return value as T;
}

export const failureIn = (error: Error): Failure =>
  error instanceof ApiError ? error.failure : { message: error.message };
