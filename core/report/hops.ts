import { HOPS, type Hop } from "../diagnosis/catalogue/entry";
import { affects, type Finding } from "../diagnosis/finding";
import { isWhole } from "../diagnosis/scope";
import type { Break, Consumer, Flow } from "../flow/types";
import { isExternalName } from "../flow/usable";
import { msg, type Text } from "../language/text";
import { count, ratio } from "../language/words";
import { hasReady } from "../objects/slices";
import { sum } from "../util/collections";
import type { HopView } from "./types";

export const HOP_TITLES: Record<Hop, Text> = {
  declared: msg`Declared`,
  backends: msg`Backends ready`,
  collected: msg`Collected`,
  dispatched: msg`Dispatched`,
  delivered: msg`Delivered`,
  usable: msg`Usable by kube-proxy`,
  network: msg`Pod network`,
};

/** What the objects show at a hop, whatever the findings say. `ok` is null when they cannot be seen. */
interface Sight {
  ok: boolean | null;
  detail: Text;
  byFairlead?: boolean;
}

function onControlPlane(flow: Flow, { links }: Consumer, stage: "collected" | "dispatched"): Sight {
  if (links.length === 0 && flow.providers.length > 0)
    return { ok: true, detail: msg`Nothing has to come from another cluster` };
  const bridged = links.some((link) => link.missingFromKarmada.length > 0) && links.every(isWhole);
  if (bridged) return { ok: true, detail: msg`Copied straight from the providers`, byFairlead: true };
  if (!flow.works) return { ok: null, detail: msg`Works were not read` };
  const carried = links.flatMap((link) => (stage === "collected" ? link.provider.collected : link.dispatched) ?? []);
  const upToHere = (found: Break) => found.stage === "collected" || found.stage === stage;
  const filled = carried.filter(({ slice }) => hasReady(slice)).length;
  const nothingToCarry =
    links.every(({ provider }) => provider.ready === 0) && Boolean(sum(flow.providers.map(({ ready }) => ready ?? 0)));
  const ok = !links.some((link) => link.breaks().some(upToHere)) && (filled > 0 || nothingToCarry);
  return {
    ok,
    detail: msg`${count(filled, "slice")} in Works ${stage === "collected" ? msg`on the control plane` : msg`for this cluster`}`,
  };
}

function see(flow: Flow, consumer: Consumer, hop: Hop): Sight {
  const { cluster, links, service, slices, usable, expected } = consumer;
  if (hop === "declared")
    return {
      ok: true,
      detail: msg`${cluster} is a consumer${flow.declaration.allConsumers && !flow.declaration.plainHub ? msg`, as the list is empty` : ""}`,
    };
  if (isExternalName(flow.declaration.service) && hop !== "delivered")
    return { ok: true, detail: msg`Not needed for an ExternalName Service` };
  switch (hop) {
    case "backends": {
      const serving = flow.providers.filter(({ ready }) => ready).length;
      return expected === null
        ? { ok: null, detail: msg`A provider could not be read` }
        : { ok: expected > 0, detail: msg`${count(expected, "ready endpoint")} in ${count(serving, "provider")}` };
    }
    case "collected":
    case "dispatched":
      return onControlPlane(flow, consumer, hop);
    case "delivered": {
      if (!slices || service === undefined) return { ok: null, detail: msg`${cluster} could not be read` };
      const copies = links.flatMap((link) => link.copies ?? []).filter(({ slice }) => hasReady(slice));
      return {
        ok: service !== null && links.every(isWhole) && expected !== 0,
        detail: msg`${service ? msg`The Service` : msg`No Service`} and ${count(copies.length, "copy", "copies")}`,
        byFairlead: copies.some(({ writer }) => writer === "fairlead"),
      };
    }
    case "usable":
      return usable === null
        ? { ok: null, detail: msg`${cluster} could not be read` }
        : { ok: usable > 0 && links.every(isWhole), detail: msg`${ratio(usable, expected)} endpoints` };
    case "network":
      return { ok: null, detail: msg`Cannot be seen from the APIs` };
  }
}

export function hopsOf(flow: Flow, consumer: Consumer, findings: Finding[]): HopView[] {
  const felt = findings.filter((finding) => affects(finding, consumer.cluster));
  let held = false;
  return HOPS.filter((hop) => !flow.declaration.plainHub || (hop !== "collected" && hop !== "dispatched")).map(
    (hop) => {
      const { ok, detail, byFairlead = false } = see(flow, consumer, hop);
      const here = felt.filter((finding) => finding.hop === hop);
      const failed = here.some(({ rootCause, severity }) => rootCause && severity === "error");
      const waiting =
        ok === false && (held || felt.some(({ converging, severity }) => converging || severity === "error"));
      const state = failed ? "failed" : ok ? "passed" : ok === null ? "unknown" : waiting ? "waiting" : "failed";
      const text =
        state === "waiting"
          ? held
            ? msg`Waits for a step above`
            : msg`Not there yet`
          : failed && hop === "declared"
            ? ""
            : detail;
      held ||= state === "failed";
      return { hop, state, detail: text, byFairlead: byFairlead && state === "passed" };
    },
  );
}
