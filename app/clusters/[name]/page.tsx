import { ClusterPage } from "@/components/clusters/cluster-page";

interface Props {
  params: Promise<{ name: string }>;
}

export const generateMetadata = async ({ params }: Props) => ({ title: (await params).name });

export default async function Page({ params }: Props) {
  return <ClusterPage name={(await params).name} />;
}
