import { respond } from "../respond";

export const GET = (request: Request) =>
  respond((console) => ({ hits: console.search(new URL(request.url).searchParams.get("q") ?? "") }));
