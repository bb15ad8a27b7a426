import { sortBy } from "es-toolkit";
import type { Facts } from "../../fleet/facts";
import { HUB, itemsIfServed, latest } from "../../fleet/reader";
import type { ServingExport } from "../../flow/declaration";
import type { MultiClusterIngress } from "../../objects/karmada";
import { importOf } from "../common/import-declaration";
import { mcsOf } from "../common/mcs-declaration";
import { declareKarmadaImport } from "../karmada-import/declare";

const routesTo = ({ spec }: MultiClusterIngress, name: string) =>
  [spec.defaultBackend, ...spec.rules.flatMap(({ http }) => http.paths.map(({ backend }) => backend))].some(
    (backend) => backend?.service?.name === name,
  );

export function declareServingExport(facts: Facts): ServingExport | undefined {
  const serviceExport = latest(facts.ofService(HUB, "ServiceExport"))?.[0];
  if (!serviceExport || importOf(facts)) return undefined;
  const ingresses = facts.inNamespace(HUB, "MultiClusterIngress");
  const mcs = mcsOf(facts);
  const users = [
    ...sortBy(latest(ingresses) ?? [], [({ metadata }) => metadata.name]).filter((each) =>
      routesTo(each, facts.id.name),
    ),
    ...(mcs?.spec.types.includes("LoadBalancer") ? [mcs] : []),
  ];
  // multicluster-cloud-provider makes the Service the owner of each export that it needs.
  const isProviders =
    !itemsIfServed(ingresses) && serviceExport.metadata.ownerReferences?.some(({ kind }) => kind === "Service");
  if (users.length === 0 && !isProviders) return undefined;
  const declared = declareKarmadaImport(facts);
  // An import that could not be read may still show by its consumers.
  if (declared.consumers.length > 0) return undefined;
  const serves = users.map(({ kind, metadata }) => ({ kind, name: metadata.name }));
  return { ...declared, mechanism: "serving-export", serviceExport, serves };
}
