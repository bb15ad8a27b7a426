import { createColors } from "picocolors";
import type { Failure } from "@/core/api/result";
import type { Text } from "@/core/language/text";
import { emit } from "../log";

const wantsColor = () =>
  !process.env.NO_COLOR &&
  (Boolean(process.env.FORCE_COLOR && process.env.FORCE_COLOR !== "0") ||
    (process.stdout.isTTY === true && process.env.TERM !== "dumb"));

export const colors = createColors(wantsColor());

export const counted = (count: number, noun: string) => `${count} ${noun}${count === 1 ? "" : "s"}`;

export const note = (line: Text) => emit("warn", String(line), {}, [String(line)]);

export const complain = ({ message, nextStep }: Failure) =>
  emit("error", String(message), { nextStep: nextStep?.toString() }, [
    `fairlead: ${message}`,
    ...(nextStep ? [`  ${nextStep}`] : []),
  ]);

/** One line that rewrites itself on a terminal. In a log it is a line every few seconds. */
export function progress(label: string) {
  let shownAt = 0;
  return {
    update(done: number, total: number) {
      const line = `${label}: ${done} of ${total} reads`;
      if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${line}`);
      else if (Date.now() - shownAt > 2000) {
        shownAt = Date.now();
        note(line);
      }
    },
    clear: () => void (process.stderr.isTTY && process.stderr.write("\r\x1b[K")),
  };
}

/** Resolves on the first SIGINT or SIGTERM. A second one ends the process as usual. */
export const interrupted = () =>
  new Promise<void>((resolve) => {
    for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => resolve());
  });
