import { respond } from "../respond";

export const dynamic = "force-dynamic";

export const GET = (request: Request) =>
  respond((console) => console.formOptions(new URL(request.url).searchParams.get("service") ?? undefined));
