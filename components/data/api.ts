import type { Failure, Result } from "@/core/api/result";
import { msg } from "@/core/language/text";

export class ApiError extends Error {
  constructor(
    readonly failure: Failure,
    readonly status?: number,
  ) {
    super(String(failure.message));
  }
}

const NO_ANSWER: Failure = {
  message: msg("Fairlead's server does not answer."),
  nextStep: msg("Check that it still runs. If it was started again, open the new link that it printed."),
};

/** A request that hangs would keep one of the browser's six connections, and hold up every later refresh. */
const TIMEOUT_MS = 30_000;

function noAnswer(): never {
  throw new ApiError(NO_ANSWER);
}

/** After a 401, 403 or 404, the data of earlier answers must no longer be shown. */
export const isRefusal = (error: Error) => error instanceof ApiError && [401, 403, 404].includes(error.status ?? 0);

export async function apiFetch(path: string, signal?: AbortSignal): Promise<Response> {
  const response = await fetch(`/api/v1${path}`, { signal }).catch(noAnswer);
  if (response.ok) return response;
  if (response.status === 401 && document.body.dataset.signedIn)
    location.assign(`/auth/sign-in?next=${encodeURIComponent(location.pathname + location.search)}`);
  const body = await response.json().catch(() => undefined);
  throw new ApiError(
    body?.error ?? { message: msg("Fairlead's server answered {status}.", { status: response.status }) },
    response.status,
  );
}

export const getJson = async <T>(path: string): Promise<T> =>
  (await apiFetch(path, AbortSignal.timeout(TIMEOUT_MS))).json().catch(noAnswer);

/** Next.js replaces an error that an action threw with one that has only a digest. */
const failureOfAction = (error: { digest?: string }): Failure =>
  error.digest ? { message: msg("Fairlead could not answer."), nextStep: msg("Its log has the cause.") } : NO_ANSWER;

/** Turns a server action's result into a value or an ApiError, as React Query expects. */
export async function unwrap<T>(action: Promise<Result<T>>): Promise<T> {
  const { value, error } = await action.catch((thrown) => ({ value: undefined, error: failureOfAction(thrown) }));
  if (error) throw new ApiError(error);
  return value as T;
}

export const failureIn = (error: Error): Failure =>
  error instanceof ApiError ? error.failure : { message: error.message };
