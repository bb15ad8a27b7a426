import { parseServiceKind, type ServiceName } from "@/core/fleet/service-id";
import { Problem } from "@/server/problem";
import { respond } from "../../../respond";

export const GET = (request: Request, { params }: { params: Promise<ServiceName> }) =>
  respond(async (console) => {
    const asked = new URL(request.url).searchParams.get("kind");
    const kind = asked ? parseServiceKind(asked) : undefined;
    if (asked && !kind) throw new Problem("kind must be MultiClusterService or ServiceImport.", { status: 400 });
    const { namespace, name } = await params;
    return console.service({ namespace, name }, kind);
  });
