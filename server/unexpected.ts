import { LRUCache } from "lru-cache";
import { isExpected, messageOf } from "./expected-error";
import { emit, stamped } from "./log";

/** One fault can strike every service at every retry, so its stack is logged this often at most. */
const REPEAT_MS = 5 * 60_000;
const MAX_CAUSES = 8;

/** The forms in which a credential can turn up in an error's message, each with its replacement. */
const CREDENTIALS: [RegExp, string][] = [
  [/-----BEGIN [A-Z ]*PRIVATE KEY-----[\w\s+/=\\]*(-----END [A-Z ]+-----)?/g, "[hidden]"],
  [/\b(Bearer|Basic) [\w.~+/=-]+/g, "$1 [hidden]"],
  [/(:\/\/)[^\s/]+@/g, "$1[hidden]@"],
  [/\beyJ[\w-]+(\.[\w-]*)*/g, "[hidden]"],
  [/((?:token|password|secret|key-?data|cookie)["']?\s*[=:]\s*["']?)[^\s"'&,;]+/gi, "$1[hidden]"],
];

const withoutCredentials = (text: string) =>
  CREDENTIALS.reduce((rest, [pattern, replacement]) => rest.replace(pattern, replacement), text);

/** Only the stacks are printed. An error's other properties can hold a whole request, with its headers. */
function stacksOf(error: unknown): string {
  const stacks: string[] = [];
  for (let each = error; stacks.length < MAX_CAUSES; each = (each as Error).cause) {
    stacks.push((each instanceof Error && each.stack) || messageOf(each));
    if ((each as Error | undefined)?.cause === undefined) break;
  }
  return withoutCredentials(stacks.join("\nCaused by: "));
}

/** Identifies a fault by where it was thrown, because its message may name a different object each time. */
const originOf = (stacks: string) =>
  stacks
    .match(/^\s+at .*/gm)
    ?.slice(0, 3)
    .join() ?? stacks;

const logged = new LRUCache<string, { at: number; repeats: number }>({ max: 200 });

/**
 * Logs a fault in Fairlead, with its stack and its causes. `doing` completes "Internal error while ...", as in
 * "diagnosing shop/cart". Repeats of a fault are counted, and the count is given when it is next logged.
 */
export function logUnexpected(doing: string, error: unknown): void {
  const stack = stacksOf(error);
  const origin = originOf(stack);
  const last = logged.get(origin);
  if (last && Date.now() - last.at < REPEAT_MS) {
    last.repeats++;
    return;
  }
  logged.set(origin, { at: Date.now(), repeats: 0 });
  const repeats = last?.repeats ?? 0;
  const more = repeats > 0 ? ` Repeats since it was last logged: ${repeats}.` : "";
  const message = withoutCredentials(`Internal error while ${doing}.${more}`);
  emit("error", message, { event: "internal-error", stack, repeats }, [stamped(message), ...stack.split("\n")]);
}

/** For a `catch` that carries on. An ExpectedError may pass there, but a fault in Fairlead must not pass in silence. */
export function logIfUnexpected(doing: string, error: unknown): void {
  if (!isExpected(error)) logUnexpected(doing, error);
}

/** For callbacks and timers, where an error would end the process or stop the work that comes next. */
export function guarded(doing: string, work: () => void): void {
  try {
    work();
  } catch (error) {
    logUnexpected(doing, error);
  }
}
