import { ClustersPage } from "@/components/clusters/clusters-page";
import { msg } from "@/core/language/text";
import { runtime } from "@/server/console/runtime";
import { titled, worded } from "../language";

export const generateMetadata = titled(msg`Clusters`);

export default async function Page() {
  return <ClustersPage initial={await worded(runtime().console?.clusters())} />;
}
