import { currentView } from "@/server/console/runtime";
import type { View } from "@/server/console/view";
import { worded } from "./language";

/** A page's first data. On a failure the browser asks for itself, and shows the reason. */
export async function initial<T>(read: (view: View) => Promise<T>) {
  try {
    return await worded(await read(currentView()));
  } catch {
    return undefined;
  }
}
