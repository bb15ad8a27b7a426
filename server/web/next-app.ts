import { existsSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { ExpectedError } from "../expected-error";

export interface NextOptions {
  /** The folder that has next.config.js. */
  dir: string;
  /** Compiles the pages from their source, with hot reload. Only `npm run dev` sets it: no flag or variable does. */
  dev?: boolean;
}

/** Starts Next.js as a request handler, so that it runs on our socket and behind our guard. */
export async function startNext({ dir, dev = false }: NextOptions, hostname: string, port: number) {
  if (!dev && !existsSync(join(dir, ".next", "BUILD_ID")))
    throw new ExpectedError("The pages are not built.", { nextStep: "Run `npm run build`." });
  Object.assign(process.env, { NODE_ENV: dev ? "development" : "production", NEXT_TELEMETRY_DISABLED: "1" });
  // Imported only now, so that it sees NODE_ENV, and so that the other commands do not wait for it.
  // biome-ignore lint/style/noRestrictedImports: This file hosts Next.js.
  const { default: next } = await import("next");
  // Next.js listens for WebSocket upgrades on `httpServer`. On the real server they would bypass the guard.
  const upgrades = createServer();
  // `quiet` keeps its errors out of stderr, which may be a JSON log. instrumentation.ts logs them in our format.
  const options = { dir, dev, hostname, port, httpServer: upgrades, quiet: !dev };
  // A custom server prints a line on stdout when it is the first to read next.config.js, and no option stops that.
  // The other kind of server reads the file silently, so one is prepared first and then dropped.
  if (!dev) await next({ ...options, customServer: false }).prepare();
  const app = next(options);
  await app.prepare();
  return { handle: app.getRequestHandler(), upgrades };
}
