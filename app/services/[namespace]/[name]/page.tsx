import { ServicePage } from "@/components/service/service-page";
import { parseServiceKind, type ServiceName } from "@/core/fleet/service-id";
import { runtime } from "@/server/console/runtime";
import { applySync, commitChange, previewSync, reviewChange } from "../../../actions";
import { worded } from "../../../language";

interface Props {
  params: Promise<ServiceName>;
  searchParams: Promise<{ kind?: string | string[] }>;
}

export async function generateMetadata({ params }: Props) {
  const { namespace, name } = await params;
  return { title: `${namespace}/${name}` };
}

export default async function Page({ params, searchParams }: Props) {
  const { namespace, name } = await params;
  const kind = parseServiceKind(String((await searchParams).kind));
  // On a failure the browser asks for itself, and shows the reason.
  const initial = await runtime()
    .console?.service({ namespace, name }, kind)
    .catch(() => undefined);
  return (
    <ServicePage
      key={`${namespace}/${name}/${kind}`}
      id={{ namespace, name, kind }}
      initial={await worded(initial)}
      actions={{ preview: previewSync, apply: applySync, review: reviewChange, commit: commitChange }}
    />
  );
}
