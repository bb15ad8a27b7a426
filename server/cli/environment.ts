import { Command, type Option } from "commander";
import { ExpectedError } from "../expected-error";

export const VARIABLE_PREFIX = "FAIRLEAD_";

const variableOf = (option: Option) => VARIABLE_PREFIX + option.name().toUpperCase().replaceAll("-", "_");

/** Kubernetes gives a Pod variables for each Service in its namespace. A Service named fairlead sets FAIRLEAD_PORT. */
const isServiceLink = (name: string, value: string) => name.endsWith("_PORT") && /^(tcp|udp|sctp):\/\//.test(value);

function isSet(option: Option, name: string, value: string): boolean {
  if (value === "" || isServiceLink(name, value)) return false;
  if (option.required || option.optional) return true;
  if (/^(false|0)$/i.test(value)) return false;
  if (/^(true|1)$/i.test(value)) return true;
  throw new ExpectedError(`${name} is "${value}", which is neither on nor off.`, {
    nextStep: "Give true, 1, false or 0.",
  });
}

/** A command in which each flag has an environment variable, which is used when the flag is not given. */
export class Subcommand extends Command {
  override addOption(option: Option): this {
    return super.addOption(option.env(variableOf(option)));
  }
}

export function ignoringUnsetVariables(program: Command): Command {
  // Commander turns a switch on for any value, even "false", so variables that mean "not set" are deleted first.
  return program.hook("preSubcommand", (_, { options }) => {
    for (const option of options) {
      const name = variableOf(option);
      const value = process.env[name];
      if (value !== undefined && !isSet(option, name, value.trim())) delete process.env[name];
    }
  });
}
