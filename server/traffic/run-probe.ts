import { HUB } from "@/core/fleet/reader";
import { msg, type Text } from "@/core/language/text";
import { hindered, type PodProgress, progressOf, refusedPod } from "@/core/traffic/pod-status";
import type { Observed } from "@/core/traffic/record";
import { progressOfWork } from "@/core/traffic/work";
import { isExpected, messageOf, statusOf, textOf } from "../expected-error";
import { objectPath } from "../kube/paths";
import { pause, until } from "../timing";
import type { Probe } from "./probe";
import type { Wrote } from "./write-log";

const POLL_MS = 400;
const REMOVAL_MS = 20_000;

const pathOf = ({ carrier: { kind, namespace }, manifest }: Probe) =>
  objectPath(kind, namespace, manifest.metadata.name);

/** A read that fails is tried again, because the Pod runs on while its apiserver is briefly out of reach. */
async function look(probe: Probe, signal: AbortSignal): Promise<PodProgress> {
  const { plan, carrier } = probe;
  try {
    const { status } = await carrier.client.request<{ status?: unknown }>("GET", pathOf(probe), { signal });
    return (carrier.kind === "Work" ? progressOfWork : progressOf)(plan, status);
  } catch (error) {
    if (!isExpected(error) && !signal.aborted) throw error;
    return statusOf(error) === 404
      ? { result: hindered("deleted", "") }
      : { ifLast: hindered("access", messageOf(error)) };
  }
}

/** Undefined after a cancel. */
async function follow(probe: Probe, timeoutMs: number, signal: AbortSignal): Promise<Observed | undefined> {
  const deadline = Date.now() + timeoutMs;
  for (;;) {
    const progress = await look(probe, signal);
    if (signal.aborted) return undefined;
    if ("result" in progress) return progress.result;
    if (Date.now() >= deadline) return progress.ifLast;
    await pause(POLL_MS, signal);
  }
}

/** Waits until the object is gone, as a Work goes only after its Pod. Returns a warning if that was not seen. */
export async function removeProbe(probe: Probe, wrote: Wrote): Promise<Text | undefined> {
  const { carrier, manifest, plan } = probe;
  let [accepted, reason]: [boolean, Text] = [false, ""];
  async function isGone(): Promise<boolean> {
    try {
      await carrier.client.request(accepted ? "GET" : "DELETE", pathOf(probe));
      if (!accepted) wrote("delete", carrier, manifest.metadata.name);
      accepted = true;
    } catch (error) {
      if (statusOf(error) === 404) return true;
      reason = textOf(error);
    }
    return false;
  }
  if (await until(isGone, REMOVAL_MS, POLL_MS / 2)) return undefined;
  const object = `${carrier.kind} ${carrier.namespace}/${manifest.metadata.name}`;
  if (accepted && carrier.cluster === HUB)
    return msg("The {object} was deleted, and Karmada has yet to remove its Pod from {cluster}.", {
      object,
      cluster: plan.consumer,
    });
  return accepted
    ? msg("The {object} was deleted, and is not gone yet.", { object })
    : msg("The {object} could not be removed, and is left for a later test to sweep. {reason}", { object, reason });
}

/** An apiserver's own refusal shows that nothing was created. A lost answer does not. */
const wasRefused = (error: unknown) => (statusOf(error) ?? 500) < 500;

function obstacleOf(error: unknown): Observed {
  if (!isExpected(error)) throw error;
  const { status = 0, body } = error.details;
  // A webhook that cannot be called refuses the Pod with a 500.
  const isAdmission = [400, 403, 422].includes(status) || /webhook/.test(error.message);
  return isAdmission ? refusedPod(body?.message ?? error.message) : hindered("access", error.message);
}

/** Creates the Pod, waits for its report, and removes it whatever happens. */
export async function runProbe(probe: Probe, timeoutMs: number, signal: AbortSignal, wrote: Wrote) {
  const { carrier, manifest } = probe;
  let mayExist = true;
  let observed: Observed | undefined;
  let warning: Text | undefined;
  try {
    // A cancel does not end this request, or the Pod could appear after its removal.
    await carrier.client.request("POST", objectPath(carrier.kind, carrier.namespace), { body: manifest });
    wrote("create", carrier, manifest.metadata.name);
    observed = await follow(probe, timeoutMs, signal);
  } catch (error) {
    mayExist = !wasRefused(error);
    observed = obstacleOf(error);
  } finally {
    if (mayExist) warning = await removeProbe(probe, wrote);
  }
  return { observed, warning };
}
