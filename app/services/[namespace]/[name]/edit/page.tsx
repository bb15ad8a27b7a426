import { EditPage } from "@/components/form/edit-page";
import { parseServiceKind, type ServiceName } from "@/core/fleet/service-id";
import { commitChange, reviewChange } from "../../../../actions";

export const metadata = { title: "Edit a service" };

export default async function Page({
  params,
  searchParams,
}: {
  params: Promise<ServiceName>;
  searchParams: Promise<{ kind?: string | string[] }>;
}) {
  const { namespace, name } = await params;
  return (
    <EditPage
      id={{ namespace, name, kind: parseServiceKind(String((await searchParams).kind)) }}
      actions={{ review: reviewChange, commit: commitChange }}
    />
  );
}
