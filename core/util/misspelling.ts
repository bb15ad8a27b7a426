import { distance } from "fastest-levenshtein";

const bare = (name: string) => name.toLowerCase().replace(/[^a-z0-9]/g, "");

/** Numbers and single letters tell siblings apart, as in `member1` and `member2`, or `zone-a` and `zone-b`. */
const marks = (name: string) =>
  (name.toLowerCase().match(/\d+|(?<![a-z])[a-z](?![a-z])/g) ?? []).map((mark) => mark.replace(/^0+(?=\d)/, "")).join();

const sorted = (name: string) => [...name].sort().join("");

/** Whether one name is a slip of the hand for the other. Short names differ by little, and so get no leeway. */
export function isMisspelling(written: string, meant: string): boolean {
  const [left, right] = [bare(written), bare(meant)];
  if (left === right) return true;
  if (marks(written) !== marks(meant) || Math.min(left.length, right.length) < 4) return false;
  const edits = distance(left, right);
  // Two edits are a slip only where they swap letters: `us-east` and `us-west` are two apart as well.
  return edits === 1 || (edits === 2 && sorted(left) === sorted(right));
}
