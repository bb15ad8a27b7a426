import { archiveResponse, respond } from "../respond";

export const dynamic = "force-dynamic";

export const GET = () => respond(async (console) => archiveResponse(await console.snapshot(), "fairlead-fleet"));
