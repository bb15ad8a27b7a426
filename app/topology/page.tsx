import { FleetPage } from "@/components/fleet/fleet-page";

export const metadata = { title: "Topology" };

export default function Page() {
  return <FleetPage />;
}
