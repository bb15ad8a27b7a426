import type { Unknown } from "../fleet/reader";
import { msg, type Text } from "../language/text";

// A snapshot keeps only the English message of a refusal, so the right is read from that.
const REFUSED_TO_USER = /^You lack the right to (\S+ \S+?)(?: |\.$)/;
const REFUSED_BY_APISERVER = /cannot (\w+) resource "([^"]+)"/;

/** Who lacks which right, short enough for a cell. Undefined where a read failed for another reason. */
export function lackedRight(unknown: Unknown | undefined): Text | undefined {
  if (unknown?.why !== "forbidden") return undefined;
  const message = String(unknown.message);
  const [, action] = REFUSED_TO_USER.exec(message) ?? [];
  if (action) return msg("No right to {action}", { action });
  const [, verb, resource] = REFUSED_BY_APISERVER.exec(message) ?? [];
  if (!verb) return message.includes("(403)") ? msg("Fairlead is refused (403)") : undefined;
  // Fairlead impersonates nobody. The cluster proxy does, to act as Fairlead's user in a member.
  return verb === "impersonate"
    ? msg("Karmada's proxy may not {action}", { action: `${verb} ${resource}` })
    : msg("Fairlead may not {action}", { action: `${verb} ${resource}` });
}

/** What stands in place of the counts of something that was not read. */
export const notRead = (unknown: Unknown | undefined): Text => lackedRight(unknown) ?? msg("Not read");
