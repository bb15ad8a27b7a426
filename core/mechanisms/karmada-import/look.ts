import { msg } from "../../language/text";
import type { FormLook } from "../look";

export const KARMADA_IMPORT_LOOK: FormLook = {
  mode: "import",
  kind: "ServiceImport",
  label: msg("Export and import"),
  title: msg("Export and import it"),
  description: msg("By the name derived-NAME, through a ServiceExport and a ServiceImport"),
  fields: ["goal", "providers", "consumers", "headless"],
  syncLabel: msg("Let Fairlead sync it where Karmada does not"),
};
