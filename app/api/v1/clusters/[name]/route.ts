import { respond } from "../../respond";

export const GET = (_: Request, { params }: { params: Promise<{ name: string }> }) =>
  respond(async (console) => console.cluster((await params).name));
