import { shellCommand } from "../util/shell";

// An environment variable cannot be repeated, so one value of `--member` may hold several, separated by commas. A comma in
// a context's name that would be read so is written with a backslash.
const COMMA = String.raw`,(?=\s*[a-z0-9][-a-z0-9.]*=)`;

/** Each NAME=CONTEXT in one value of `--member`. */
export const splitMembers = (value: string) =>
  value
    .split(new RegExp(String.raw`(?<!\\)${COMMA}\s*`))
    .map((member) => member.replace(new RegExp(String.raw`\\${COMMA}`, "g"), ","));

/** The flag that reaches a member through a context, quoted for a shell. */
export const memberFlag = (member: string, context: string) =>
  shellCommand(["--member", `${member}=${context.replace(new RegExp(COMMA, "g"), "\\,")}`]);
