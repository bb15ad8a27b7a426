import { ServicePage } from "@/components/service/service-page";
import { parseServiceKind } from "@/core/fleet/service-kinds";
import type { ServiceName } from "@/core/objects/meta";
import { applySync, commitChange, previewSync, reviewChange } from "../../../actions";
import { decoded } from "../../../decoded";
import { initial } from "../../../initial";

interface Props {
  params: Promise<ServiceName>;
  searchParams: Promise<{ kind?: string | string[] }>;
}

export async function generateMetadata({ params }: Props) {
  const { namespace, name } = await decoded(params);
  return { title: `${namespace}/${name}` };
}

export default async function Page({ params, searchParams }: Props) {
  const { namespace, name } = await decoded(params);
  const kind = parseServiceKind(String((await searchParams).kind));

  return (
    <ServicePage
      key={`${namespace}/${name}/${kind}`}
      id={{ namespace, name, kind }}
      initial={await initial((view) => view.service({ namespace, name, kind }))}
      actions={{ preview: previewSync, apply: applySync, review: reviewChange, commit: commitChange }}
    />
  );
}
