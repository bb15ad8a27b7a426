import { useEffect, useState } from "react";
import { msg, type Text } from "@/core/language/text";

const FEEDBACK_MS = 2000;

/** Over plain HTTP beyond localhost there is no clipboard API, only the old command. */
async function writeClipboard(text: string): Promise<void> {
  if (navigator.clipboard) return navigator.clipboard.writeText(text);
  const fill = (event: ClipboardEvent) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", fill, { once: true });
  if (!document.execCommand("copy")) throw new Error("The browser refused to copy.");
}

export function useCopy() {
  const [outcome, setOutcome] = useState<{ copied: boolean; text: Text }>();
  useEffect(() => {
    const timer = outcome && setTimeout(() => setOutcome(undefined), FEEDBACK_MS);
    return () => clearTimeout(timer);
  }, [outcome]);
  return {
    outcome,
    copy: (text: string) =>
      writeClipboard(text).then(
        () => setOutcome({ copied: true, text: msg("Copied") }),
        () => setOutcome({ copied: false, text: msg("Could not copy") }),
      ),
  };
}
