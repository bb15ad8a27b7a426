import { keepText } from "@/core/history/kept-text";
import { msg, type Text } from "@/core/language/text";
import { sentences } from "@/core/language/words";
import { LANGUAGES } from "../language/languages";
import type { Fault } from "./faults";

export const inEveryLanguage = (text: Text) => keepText(text, LANGUAGES);

export function describeFault({ kind, detail }: Fault, path: string): Text {
  switch (kind) {
    case "damaged":
      return msg("{path} was damaged, and is set aside as {aside}. A new history has begun.", { path, aside: detail });
    case "locked":
      return msg("Another program has locked {path}. Close that program.", { path });
    case "full":
      return msg("The disk that holds {path} is full. Free some space there.", { path });
    case "newer":
      return msg(
        "{path} has version {version}, from a newer Fairlead, and is left alone. Upgrade, or give another --state-dir.",
        {
          path,
          version: detail,
        },
      );
    case "unwritable":
      return sentences(
        msg("{path} cannot be used: {reason}.", { path, reason: detail }),
        msg("Give --state-dir a folder that this user can write, with free space."),
      );
  }
}
