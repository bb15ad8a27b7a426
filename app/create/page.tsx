import { CreatePage } from "@/components/form/create-page";
import { runtime } from "@/server/console/runtime";
import { commitChange, reviewChange } from "../actions";

export const metadata = { title: "Create a service" };

export default function Page() {
  return (
    <CreatePage initial={runtime().console?.formOptions()} actions={{ review: reviewChange, commit: commitChange }} />
  );
}
