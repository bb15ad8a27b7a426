import { runtime } from "@/server/console/runtime";

export const dynamic = "force-dynamic";

export const GET = () => Response.json(runtime().status());
