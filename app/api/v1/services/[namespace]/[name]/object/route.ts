import { respond } from "../../../../respond";
import { type ServiceRoute, serviceOf } from "../../../../service-request";

export const GET = (request: Request, route: ServiceRoute) =>
  respond(async (console) => ({
    yaml: await console.objectYaml(
      new URL(request.url).searchParams.get("key") ?? "",
      ...(await serviceOf(request, route)),
    ),
  }));
