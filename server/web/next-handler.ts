import { existsSync, readFileSync } from "node:fs";
import type { IncomingMessage, Server, ServerResponse } from "node:http";
import { createRequire } from "node:module";
import { join } from "node:path";
import { Problem } from "../problem";

export type Handler = (request: IncomingMessage, response: ServerResponse) => Promise<void>;

/** Loads the standalone build as a request handler, so that it runs behind our guard and on our socket. */
export async function loadPages(dir: string, server: Server, hostname: string, port: number): Promise<Handler> {
  const manifest = join(dir, ".next", "required-server-files.json");
  if (!existsSync(manifest)) throw new Problem("The pages are not built.", { nextStep: "Run `npm run build`." });
  Object.assign(process.env, {
    NODE_ENV: "production",
    NEXT_TELEMETRY_DISABLED: "1",
    __NEXT_PRIVATE_STANDALONE_CONFIG: JSON.stringify(JSON.parse(readFileSync(manifest, "utf8")).config),
  });
  const require = createRequire(join(dir, "server.js"));
  require("next");
  const { getRequestHandlers } = require("next/dist/server/lib/start-server");
  // Next.js reports how long its configuration took to load, and has no setting against it.
  const { log } = console;
  console.log = () => {};
  try {
    return (await getRequestHandlers({ dir, port, hostname, server, isDev: false, quiet: true })).requestHandler;
  } finally {
    console.log = log;
  }
}
