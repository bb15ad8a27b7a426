import { respond } from "../respond";

export const dynamic = "force-dynamic";

export const GET = () => respond((console) => ({ feeds: console.feeds() }));
