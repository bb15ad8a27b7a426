import { HUB } from "@/core/fleet/reader";
import { serviceTopic } from "@/core/fleet/topics";
import { manifestOfForm, serviceForm } from "@/core/form/service-form";
import { parseObject } from "@/core/objects/kinds";
import { listed } from "@/core/util/words";
import type { ConnectedFleet } from "../fleet/connected-fleet";
import { objectPath } from "../kube/paths";
import { Problem, statusOf } from "../problem";

/** Karmada accepts a missing Service and unknown clusters without a word, so they are refused here. */
export async function createService(fleet: ConnectedFleet, input: unknown) {
  const { data: form, error } = serviceForm.safeParse(input);
  if (!form) throw new Problem(error.issues[0]?.message ?? "The form is not valid.");
  const topic = serviceTopic(form);
  if (fleet.read(HUB, "Service", topic).items?.some(({ metadata }) => metadata.name === form.name) === false) {
    throw new Problem(`The control plane has no Service ${topic}.`, {
      nextStep: "Choose another, or create it first.",
    });
  }
  const registered = fleet.read(HUB, "Cluster", "/").items?.map(({ metadata }) => metadata.name);
  const unknown = [form.providers, form.consumers]
    .flatMap((names) => (names === "all" ? [] : names))
    .filter((name) => registered && !registered.includes(name));
  if (unknown.length > 0) throw new Problem(`No cluster named ${listed(unknown)} is registered.`);

  const created = await fleet.routes.hub
    .request<object>("POST", objectPath("MultiClusterService", form.namespace), { body: manifestOfForm(form) })
    .catch((cause) => {
      throw statusOf(cause) === 409
        ? new Problem(`${topic} has a MultiClusterService already.`, { nextStep: "Open it from the list of services." })
        : cause;
    });
  fleet.store.recordWrite(HUB, parseObject("MultiClusterService", created));
  return { namespace: form.namespace, name: form.name };
}
