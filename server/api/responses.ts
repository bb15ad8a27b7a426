import type { Language } from "@/core/language/format";
import { toJson } from "@/core/language/text";

export const respond = (type: string, body: BodyInit, status = 200, headers: Record<string, string> = {}) =>
  new Response(body, { status, headers: { "Content-Type": type, "Cache-Control": "no-store", ...headers } });

export const json = (value: unknown, language: Language, status?: number, headers?: Record<string, string>) =>
  respond("application/json", toJson(value, language), status, headers);

/** A `.tar.gz` that the browser saves under the given name. */
export const download = (archive: Buffer, name: string) =>
  respond("application/gzip", new Uint8Array(archive), 200, {
    "Content-Disposition": `attachment; filename="${name.replace(/[^\w.-]/g, "_")}.tar.gz"`,
  });
