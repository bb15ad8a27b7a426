import { useSyncExternalStore } from "react";

const query = () => matchMedia("(width < 40rem)");

function subscribe(onChange: () => void) {
  const list = query();
  list.addEventListener("change", onChange);
  return () => list.removeEventListener("change", onChange);
}

/** Whether the window is as narrow as a phone's. */
export const useNarrow = () =>
  useSyncExternalStore(
    subscribe,
    () => query().matches,
    () => false,
  );
