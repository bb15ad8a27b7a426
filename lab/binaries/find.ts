import { accessSync, constants } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";

export const cacheFolder = () => join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "fairlead");

export const pathFolders = () => (process.env.PATH ?? "").split(delimiter);

export function findProgram(name: string, folders: (string | undefined)[] = pathFolders()): string | undefined {
  return folders
    .flatMap((folder) => (folder ? join(folder, name) : []))
    .find((path) => {
      try {
        accessSync(path, constants.X_OK);
        return true;
      } catch {
        return false;
      }
    });
}
