import { unescape as decode } from "node:querystring";
import { mapValues } from "es-toolkit";

/** Next.js gives a page the parts of its path as they are escaped in the URL. */
export const decoded = async <Name extends string>(params: Promise<Record<Name, string>>) =>
  mapValues(await params, (part) => decode(part));
