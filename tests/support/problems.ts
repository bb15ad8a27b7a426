import { inLanguage } from "@/core/language/text";
import { problemsOf } from "@/core/problems/problems";
import { clusterViews } from "@/core/report/clusters";
import { diagnoseOnce } from "@/server/fleet/read-diagnoses";
import { scene } from "./scene";

export const service = (name, options) => scene({ id: { namespace: "shop", name }, ...options });

/** One fleet with the services of all the scenes. */
export function together(first, ...others) {
  for (const other of others) for (const [cluster, objects] of other.objects) first.add(cluster, ...objects);
  return first;
}

export const three = (stage = (each) => each) =>
  together(
    stage(service("cart")),
    stage(service("mail", { pods: { a: 1, c: 1 } })),
    service("web", { pods: { c: 1 } }),
  );

function surveyOf(fleet, rest) {
  const clusters = clusterViews(fleet, fleet.contact);
  return { fleet, now: fleet.now(), diagnoses: diagnoseOnce(fleet, undefined, 0), clusters, ...rest };
}

export const pageOf = (fleet, rest, choice) => inLanguage(problemsOf(surveyOf(fleet, rest), choice));

export const briefly = ({ problems }) =>
  problems.map(({ code, cluster, services }) => [code, cluster, services.map(({ name }) => name).join()]);
