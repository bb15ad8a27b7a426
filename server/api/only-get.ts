// Each route re-exports these. Without them, Next.js would refuse the other methods with no body and no Allow header.
import { msg } from "@/core/language/text";
import { languageOfRequest } from "./handler";
import { json } from "./responses";

const refuse = (request: Request) =>
  json({ error: { message: msg("This route only answers GET.") } }, languageOfRequest(request), 405, {
    Allow: "GET, HEAD",
  });

export { refuse as DELETE, refuse as OPTIONS, refuse as PATCH, refuse as POST, refuse as PUT };
