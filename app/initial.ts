import { currentView } from "@/server/console/runtime";
import type { View } from "@/server/console/view";
import { isExpected } from "@/server/expected-error";
import { worded } from "./language";

/** A page's initial data. After an ExpectedError there is none: the browser then asks the API, and shows its error. */
export async function initial<T>(read: (view: View) => Promise<T>) {
  try {
    return await worded(await read(currentView()));
  } catch (error) {
    if (isExpected(error)) return undefined;
    throw error;
  }
}
