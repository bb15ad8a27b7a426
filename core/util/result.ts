export interface Failure {
  message: string;
  nextStep?: string;
}

/** Server actions lose the message of what they throw, so they return failures as values. */
export type Result<T> = { value: T; error?: undefined } | { value?: undefined; error: Failure };
