import { ServicesPage } from "@/components/services/services-page";
import { runtime } from "@/server/console/runtime";

export const metadata = { title: "Services · Fairlead" };

export default function Page() {
  return <ServicesPage initial={runtime().console?.services()} />;
}
