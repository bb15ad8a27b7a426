import { msg } from "../../language/text";
import { KARMADA_IMPORT_LOOK } from "../karmada-import/look";
import type { FormLook } from "../look";

export const PLAIN_IMPORT_LOOK: FormLook = {
  ...KARMADA_IMPORT_LOOK,
  // The providers are the members that hold the export, and only our engine delivers anything.
  fields: ["consumers", "headless"],
  fixed: { goal: "import", providers: "all" },
  defaults: { sync: true },
  syncLabel: msg("Let Fairlead sync it"),
  servicesNote: msg("These are the Services that members export."),
};
