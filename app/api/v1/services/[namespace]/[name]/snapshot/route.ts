import type { ServiceName } from "@/core/fleet/service-id";
import { archiveResponse, respond } from "../../../../respond";

export const GET = (_: Request, { params }: { params: Promise<ServiceName> }) =>
  respond(async (console) => {
    const { namespace, name } = await params;
    return archiveResponse(await console.snapshot({ namespace, name }), `fairlead-${namespace}-${name}`);
  });
