import type { Instrumentation } from "next";
import { runtime } from "@/server/console/runtime";

/** Next.js calls this for an error that a page or a server action throws. */
export const onRequestError: Instrumentation.onRequestError = (error, { method }, { routePath }) =>
  runtime().logUnexpected(`answering ${method} ${routePath}`, error);
