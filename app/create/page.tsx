import { CreatePage } from "@/components/form/create-page";
import { msg } from "@/core/language/text";
import { runtime } from "@/server/console/runtime";
import { commitChange, reviewChange } from "../actions";
import { titled } from "../language";

export const generateMetadata = titled(msg`Create a service`);

export default function Page() {
  return (
    <CreatePage initial={runtime().console?.formOptions()} actions={{ review: reviewChange, commit: commitChange }} />
  );
}
