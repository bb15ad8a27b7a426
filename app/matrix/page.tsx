import { MatrixPage } from "@/components/matrix/matrix-page";
import { filtersFrom, PAGE_SIZES } from "@/components/services/paging";
import { msg } from "@/core/language/text";
import { initial } from "../initial";
import { titled } from "../language";

export const generateMetadata = titled(msg("Matrix"));

export default async function Page({ searchParams }: { searchParams: Promise<Record<string, unknown>> }) {
  const filters = filtersFrom(await searchParams, PAGE_SIZES.matrix);
  return <MatrixPage initial={await initial((view) => view.services(filters))} />;
}
