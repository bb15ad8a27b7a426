import { ProblemCard } from "@/components/problems/problem-card";
import { choiceFor, FIRST_PROBLEMS } from "@/components/problems/sizes";
import { filtersFrom, PAGE_SIZES } from "@/components/services/paging";
import { ServicesPage } from "@/components/services/services-page";
import { msg } from "@/core/language/text";
import { initial } from "./initial";
import { titled } from "./language";

export const generateMetadata = titled(msg("Services · Fairlead"));

export default async function Page({ searchParams }: { searchParams: Promise<Record<string, unknown>> }) {
  const parameters = await searchParams;
  const [services, problems] = await Promise.all([
    initial((view) => view.services(filtersFrom(parameters, PAGE_SIZES.services))),
    initial((view) => view.problems(choiceFor(FIRST_PROBLEMS.list, parameters.problems))),
  ]);
  return <ServicesPage initial={services} problems={<ProblemCard initial={problems} />} />;
}
