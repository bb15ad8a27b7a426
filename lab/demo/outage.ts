import { createInterface } from "node:readline";
import pLimit from "p-limit";
import { note } from "@/server/cli/terminal";
import { messageOf } from "@/server/expected-error";
import type { Lab } from "../lab";

/** It provides most of the demo's services, some of them alone. */
export const FAILING_MEMBER = "us-east";

/** Each Enter in the terminal stops the member's apiserver, or starts it again. */
export function failOnEnter(lab: Lab, input: NodeJS.ReadableStream, signal: AbortSignal): void {
  const inTurn = pLimit(1);
  const toggle = async () => {
    if (lab.processes.isRunning(FAILING_MEMBER)) {
      await lab.stopApiserver(FAILING_MEMBER);
      console.log(`${FAILING_MEMBER} is down. Watch its problem appear, and drain it. Enter brings it back.`);
    } else {
      await lab.startApiserver(FAILING_MEMBER);
      console.log(`${FAILING_MEMBER} is back. If you drained it, restore it. Enter stops it again.`);
    }
  };
  // As a terminal, it would take Ctrl-C for itself.
  createInterface({ input, terminal: false, signal }).on("line", () =>
    inTurn(toggle).catch((error) => note(messageOf(error))),
  );
}
