import { TopologyPage } from "@/components/topology/topology-page";
import { msg } from "@/core/language/text";
import { titled } from "../language";

export const generateMetadata = titled(msg("Topology"));

export default function Page() {
  return <TopologyPage />;
}
