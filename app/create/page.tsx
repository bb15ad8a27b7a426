import { CreatePage } from "@/components/form/create-page";
import { msg } from "@/core/language/text";
import { commitChange, reviewChange } from "../actions";
import { initial } from "../initial";
import { titled } from "../language";

export const generateMetadata = titled(msg("Create a service"));

export default async function Page() {
  return (
    <CreatePage
      initial={await initial((view) => view.formOptions())}
      actions={{ review: reviewChange, commit: commitChange }}
    />
  );
}
