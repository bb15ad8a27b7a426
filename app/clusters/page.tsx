import { ClustersPage } from "@/components/clusters/clusters-page";
import { runtime } from "@/server/console/runtime";

export const metadata = { title: "Clusters" };

export default function Page() {
  return <ClustersPage initial={runtime().console?.clusters()} />;
}
