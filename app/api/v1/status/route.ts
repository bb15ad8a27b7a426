import { runtime } from "@/server/console/runtime";
import { worded } from "../../../language";

export const dynamic = "force-dynamic";

export const GET = async () => Response.json(await worded(runtime().status()));
