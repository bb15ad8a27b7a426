import { type Command, CommanderError } from "commander";
import { failureOf, isExpected } from "../expected-error";
import { logUnexpected } from "../unexpected";
import { complain } from "./terminal";

const COULD_NOT_RUN = 2;

/** Runs the command that the arguments name, reports its error, and ends the process. */
export async function runProgram(program: Command): Promise<void> {
  // A reader such as `head` may close the pipe early.
  process.stdout.on("error", () => process.exit());
  for (const command of [program, ...program.commands]) command.exitOverride();
  try {
    await program.parseAsync();
  } catch (error) {
    if (isExpected(error)) complain(failureOf(error));
    // Commander has printed its own errors already.
    else if (!(error instanceof CommanderError)) logUnexpected("running the command", error);
    process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : COULD_NOT_RUN;
  }
  // A request to a cluster that hangs must not keep a finished command alive.
  process.stdout.write("", () => process.stderr.write("", () => process.exit()));
}
