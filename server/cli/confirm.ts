import { createInterface } from "node:readline";
import { ExpectedError } from "../expected-error";

/** Asks on stderr, so that the question shows when the output is piped. Anything but a yes is a no. */
export async function confirm(question: string): Promise<boolean> {
  process.stderr.write(`\n${question} [y/N] `);
  const lines = createInterface({ input: process.stdin });
  for await (const line of lines) {
    lines.close();
    return /^y(es)?$/i.test(line.trim());
  }
  process.stderr.write("\n");
  throw new ExpectedError("No answer came, so nothing was written.", {
    nextStep: "Add --yes to write without asking.",
  });
}
