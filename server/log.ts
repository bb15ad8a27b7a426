import { pino } from "pino";
import { objectTitle } from "@/core/util/object-title";
import { printable } from "@/core/util/printable";

export type LogFormat = "text" | "json";

/** One write to an apiserver. `by` is a user's name, `operator`, `engine` or `gateway`. */
export interface WriteRecord {
  by: string;
  verb: string;
  cluster: string;
  kind: string;
  namespace?: string;
  name: string;
  service?: string;
}

// Next.js loads each module several times over, so the one logger lives on the global object.
const KEY = Symbol.for("fairlead.log");
const registry = globalThis as { [KEY]?: ReturnType<typeof pino<never>> };

export function chooseLogFormat(format: LogFormat): void {
  registry[KEY] =
    format === "json"
      ? pino(
          { base: undefined, timestamp: pino.stdTimeFunctions.isoTime, formatters: { level: (level) => ({ level }) } },
          process.stderr,
        )
      : undefined;
}

/** All output to stderr goes through here, so that a JSON log has no other lines. */
export function emit(level: "info" | "warn" | "error", message: string, fields: object, lines: string[]): void {
  const json = registry[KEY];
  if (json) json[level](fields, message);
  else for (const line of lines) process.stderr.write(`${printable(line)}\n`);
}

export const stamped = (line: string) => `${new Date().toISOString()} ${line}`;

export const log = (line: string) => emit("info", line, {}, [stamped(line)]);

/**
 * A `routine` write, such as a changed endpoint, goes only to the JSON log. In a terminal it would drown out the rest.
 */
export function logWrite(
  record: WriteRecord,
  { line, routine = false }: { line?: string; routine?: boolean } = {},
): void {
  const { by, verb, kind, namespace, name, cluster } = record;
  const message = line ?? `${by}: ${verb} ${objectTitle({ kind, namespace, name })} in ${cluster}`;
  emit("info", message, { event: "write", ...record }, routine ? [] : [stamped(message)]);
}
