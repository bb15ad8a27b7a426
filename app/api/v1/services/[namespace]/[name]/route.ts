import { respond } from "../../../respond";
import { type ServiceRoute, serviceOf } from "../../../service-request";

export const GET = (request: Request, route: ServiceRoute) =>
  respond(async (console) => console.service(...(await serviceOf(request, route))));
