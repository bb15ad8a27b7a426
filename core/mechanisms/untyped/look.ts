import { msg } from "../../language/text";
import type { Look } from "../look";

/** Also for a service of any mechanism whose declaration is gone. */
export const INACTIVE_LOOK: Look = { mode: "none", isInactive: true, label: msg("Not in effect") };
