import type { Console } from "@/server/console/console";
import { activeConsole } from "@/server/console/runtime";
import { failureOf, statusOf } from "@/server/problem";

import { worded } from "../../language";

const NO_STORE = { "Cache-Control": "no-store" };

/** Answers with what `read` returns, or with `{ error: { message, nextStep } }`. */
export async function respond(read: (console: Console) => unknown): Promise<Response> {
  try {
    const body = await read(activeConsole());
    return body instanceof Response ? body : Response.json(await worded(body), { headers: NO_STORE });
  } catch (error) {
    return Response.json(await worded({ error: failureOf(error) }), {
      status: statusOf(error) ?? 503,
      headers: NO_STORE,
    });
  }
}

export const archiveResponse = (archive: Buffer, name: string) =>
  new Response(new Uint8Array(archive), {
    headers: {
      ...NO_STORE,
      "Content-Type": "application/gzip",
      "Content-Disposition": `attachment; filename="${name.replace(/[^\w.-]/g, "_")}.tar.gz"`,
    },
  });
