import { parseServiceKind, type ServiceName } from "@/core/fleet/service-id";
import { msg } from "@/core/language/text";
import { Problem } from "@/server/problem";

export interface ServiceRoute {
  params: Promise<ServiceName>;
}

/** The service that a request's path and `?kind=` name. */
export async function serviceOf(request: Request, { params }: ServiceRoute) {
  const asked = new URL(request.url).searchParams.get("kind");
  const kind = asked ? parseServiceKind(asked) : undefined;
  if (asked && !kind) throw new Problem(msg`kind must be MultiClusterService or ServiceImport.`, { status: 400 });
  const { namespace, name } = await params;
  return [{ namespace, name }, kind] as const;
}
