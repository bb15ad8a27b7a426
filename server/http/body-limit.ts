import type { IncomingMessage } from "node:http";
import { msg } from "@/core/language/text";
import { HttpError } from "./http-error";

/** Measures a chunked body, up to just over the limit, and puts it back in the stream for the next reader. */
const measure = (request: IncomingMessage, limit: number) =>
  new Promise<number>((resolve) => {
    const finish = (size: number) => {
      request.off("readable", look);
      resolve(size);
    };
    const look = () => {
      const body: Buffer | null = request.read(limit + 1);
      if (!body) return;
      request.unshift(body);
      finish(body.length);
    };
    request.on("readable", look).once("end", () => finish(0));
  });

export async function limitBody(request: IncomingMessage, kibibytes: number): Promise<void> {
  const { headers } = request;
  const limit = kibibytes * 1024;
  const size = headers["transfer-encoding"] ? await measure(request, limit) : Number(headers["content-length"] ?? 0);
  if (size <= limit) return;
  // The rest is read and discarded, because a client that is cut off while it sends never reads the answer.
  request.resume();
  throw new HttpError(
    413,
    msg("The request is too large."),
    msg("Send a body of at most {kibibytes} KiB.", { kibibytes }),
  );
}
