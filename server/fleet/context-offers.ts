import { sortBy, uniq } from "es-toolkit";
import type { ContextOffer } from "@/core/api/types";
import type { Cluster } from "@/core/objects/karmada";
import { isExpected } from "../expected-error";
import { addressOf, type Kubeconfig } from "../kube/kubeconfig";

function offer(kubeconfig: Kubeconfig, name: string, { metadata, spec }: Cluster): ContextOffer {
  try {
    const server = addressOf(kubeconfig.context(name).cluster);
    const hasName = name.split(/[@:/_]/).includes(metadata.name);
    return { name, server, likely: hasName || server === spec.apiEndpoint?.replace(/\/+$/, "") };
  } catch (error) {
    if (!isExpected(error)) throw error;
    return { name, likely: false, problem: error.text };
  }
}

/** The contexts to choose from for a member, the likely ones first. It reads the kubeconfig alone, and contacts none. */
export const contextOffers = (kubeconfig: Kubeconfig, member: Cluster): ContextOffer[] =>
  sortBy(
    uniq(kubeconfig.contextNames.filter(Boolean)).map((name) => offer(kubeconfig, name, member)),
    [({ likely }) => Number(!likely), ({ problem }) => Number(problem !== undefined), "name"],
  );
