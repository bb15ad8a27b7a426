import { filtersFrom, PAGE_SIZES } from "@/components/services/paging";
import { ServicesPage } from "@/components/services/services-page";
import { msg } from "@/core/language/text";
import { initial } from "./initial";
import { titled } from "./language";

export const generateMetadata = titled(msg("Services · Fairlead"));

export default async function Page({ searchParams }: { searchParams: Promise<Record<string, unknown>> }) {
  const filters = filtersFrom(await searchParams, PAGE_SIZES.services);
  return <ServicesPage initial={await initial((view) => view.services(filters))} />;
}
