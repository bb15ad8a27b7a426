import { ClusterPage } from "@/components/clusters/cluster-page";
import { decoded } from "../../decoded";

interface Props {
  params: Promise<{ name: string }>;
}

export const generateMetadata = async ({ params }: Props) => ({ title: (await decoded(params)).name });

export default async function Page({ params }: Props) {
  return <ClusterPage name={(await decoded(params)).name} />;
}
