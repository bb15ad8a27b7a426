import { messageOf } from "../expected-error";
import { logIfUnexpected } from "../unexpected";

/** Runs writes that are tried again and again. A failure never stops the process, and is told once until one succeeds. */
export function warningOnce(effect: string, warn: (line: string) => void) {
  let failing = false;
  return (write: () => void): boolean => {
    try {
      write();
      failing = false;
    } catch (error) {
      logIfUnexpected("writing to the state folder", error);
      if (!failing) warn(`${effect} ${messageOf(error)}`);
      failing = true;
    }
    return !failing;
  };
}
