import { resolve } from "node:path";
import { InvalidArgumentError, Option } from "commander";
import type { Routes } from "../fleet/routes";
import { emit, stamped } from "../log";
import { controlPlaneFolder, defaultStateDir } from "../state/folder";

export interface StateFlags {
  stateDir?: string;
}

function parseFolder(text: string): string {
  if (!text.trim()) throw new InvalidArgumentError("Give the path of a folder.");
  return resolve(text);
}

export const stateDirOption = () =>
  new Option(
    "--state-dir <path>",
    "where to keep what must outlast a restart; by default $XDG_STATE_HOME/fairlead, then ~/.local/state/fairlead",
  ).argParser(parseFolder);

/** The folder of this control plane, which is made by the first write, and the log for its faults. */
export const stateFrom = ({ stateDir = defaultStateDir() }: StateFlags, { hub }: Routes) => ({
  folder: controlPlaneFolder(stateDir, hub.target.server),
  warn: (line: string) => emit("warn", line, {}, [stamped(`Warning: ${line}`)]),
});
