import { CreatePage } from "@/components/create/create-page";
import { runtime } from "@/server/console/runtime";
import { createService } from "../actions";

export const metadata = { title: "Create a service" };

export default function Page() {
  return <CreatePage initial={runtime().console?.formOptions()} create={createService} />;
}
