import { z } from "zod";
import { serviceId } from "@/core/api/basics";
import { history } from "@/core/api/history";
import type { History } from "@/core/api/types";
import { type ServiceId, serviceKey } from "@/core/fleet/service-id";
import { isExpected, messageOf } from "../expected-error";

/** One line for each service. Releases that know no history pass over a file with this ending. */
export const SAVED_HISTORY_FILE = "history.jsonl";

const line = z.object({ version: z.literal(1), id: serviceId, history });

/** Nothing, if there is no history to save. Its warning is left out, as it names a path on the server. */
export function savedHistoryFile(histories: { id: ServiceId; history: History }[]): Record<string, string> {
  const lines = histories.map(({ id, history }) =>
    JSON.stringify({ version: 1, id, history: { ...history, warning: undefined } }),
  );
  return lines.length > 0 ? { [SAVED_HISTORY_FILE]: `${lines.join("\n")}\n` } : {};
}

/** A file that cannot be read costs only the timeline, and adds to the `warnings`. */
export async function readSavedHistories(text: Promise<string>, warnings: string[]): Promise<Map<string, History>> {
  try {
    const lines = (await text).split(/[\r\n]+/).filter((each) => each.trim());
    return new Map(
      lines.map((each) => line.parse(JSON.parse(each))).map(({ id, history }) => [serviceKey(id), history]),
    );
  } catch (error) {
    if (!isExpected(error) && !(error instanceof SyntaxError) && !(error instanceof z.ZodError)) throw error;
    const cause =
      error instanceof z.ZodError ? z.prettifyError(error).split("\n").slice(0, 2).join(" ") : messageOf(error);
    warnings.push(`Passed over ${SAVED_HISTORY_FILE}, so there is no timeline: ${cause}`);
    return new Map();
  }
}
