// For a global install from git, npm links its temporary clone into the global folder, unpacks the package through that
// link, and then deletes the clone. A real folder in the link's place gets the package instead.
// That link also replaces any dependency that npm is unpacking meanwhile, so package.json has `bundleDependencies`.
import { existsSync, lstatSync, mkdirSync, realpathSync, unlinkSync } from "node:fs";
import { join } from "node:path";

const { _PACOTE_NO_PREPARE_: cloned, npm_config_global: global, npm_config_global_prefix: prefix = "" } = process.env;
const link = join(prefix, "lib/node_modules/fairlead");

if (
  cloned &&
  global &&
  existsSync(link) &&
  lstatSync(link).isSymbolicLink() &&
  realpathSync(link) === realpathSync(".")
) {
  unlinkSync(link);
  mkdirSync(link);
}
