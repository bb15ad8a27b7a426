import { FleetPage } from "@/components/fleet/fleet-page";
import { msg } from "@/core/language/text";
import { titled } from "../language";

export const generateMetadata = titled(msg`Topology`);

export default function Page() {
  return <FleetPage />;
}
