import { ServicesPage } from "@/components/services/services-page";
import { msg } from "@/core/language/text";
import { runtime } from "@/server/console/runtime";
import { titled, worded } from "./language";

export const generateMetadata = titled(msg`Services · Fairlead`);

export default async function Page() {
  return <ServicesPage initial={await worded(runtime().console?.services())} />;
}
