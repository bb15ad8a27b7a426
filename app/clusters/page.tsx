import { ClustersPage } from "@/components/clusters/clusters-page";
import { msg } from "@/core/language/text";
import { initial } from "../initial";
import { titled } from "../language";

export const generateMetadata = titled(msg("Clusters"));

export default async function Page() {
  return <ClustersPage initial={await initial((view) => view.clusters())} />;
}
