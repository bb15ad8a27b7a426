import type { Text } from "../language/text";

export interface Failure {
  message: Text;
  nextStep?: Text;
}

/** Server actions lose the message of what they throw, so they return failures as values. */
export type Result<T, F = Failure> = { value: T; error?: undefined } | { value?: undefined; error: F };
