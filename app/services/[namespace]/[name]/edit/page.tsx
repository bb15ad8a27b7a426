import { EditPage } from "@/components/form/edit-page";
import { parseServiceKind } from "@/core/fleet/service-kinds";
import { msg } from "@/core/language/text";
import type { ServiceName } from "@/core/objects/meta";
import { commitChange, reviewChange } from "../../../../actions";
import { decoded } from "../../../../decoded";
import { titled } from "../../../../language";

export const generateMetadata = titled(msg("Edit a service"));

export default async function Page({
  params,
  searchParams,
}: {
  params: Promise<ServiceName>;
  searchParams: Promise<{ kind?: string | string[] }>;
}) {
  const { namespace, name } = await decoded(params);
  return (
    <EditPage
      id={{ namespace, name, kind: parseServiceKind(String((await searchParams).kind)) }}
      actions={{ review: reviewChange, commit: commitChange }}
    />
  );
}
