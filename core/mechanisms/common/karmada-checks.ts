import type { Facts } from "../../fleet/facts";
import { whyNotPermitted } from "../../fleet/permitted";
import type { Check, PreflightContext } from "../../form/proposal";
import type { ServiceForm } from "../../form/service-form";
import { msg } from "../../language/text";
import { ANNOTATION, LABEL } from "../../objects/keys";
import type { Service } from "../../objects/kubernetes";
import { named } from "../../objects/meta";

/** `overwrites` says that Karmada would take over a Service of the member's own. */
export function memberChecks(
  facts: Facts,
  service: Service,
  context: PreflightContext,
  cluster: string,
  overwrites: boolean,
): Check[] {
  const { name, namespace } = facts.id;
  const present = named(facts.ofService(cluster, "Service").items, name);
  const checks: Check[] = [];
  if (
    overwrites &&
    present &&
    !(LABEL.karmadaManaged in present.metadata.labels) &&
    !(ANNOTATION.owner in present.metadata.annotations)
  ) {
    checks.push({
      key: `overwrite@${cluster}`,
      code: "service-overwritten",
      cluster,
      severity: "warning",
      message: msg("{cluster} has a Service {name} of its own, which Karmada would overwrite.", { cluster, name }),
      fix: msg("Compare the two Services first. The member's Service keeps its cluster IP."),
    });
  }
  const wanted = service.spec.ports.flatMap(({ nodePort }) => nodePort ?? []);
  for (const { metadata, spec } of wanted.length > 0 && !present ? context.servicesIn(cluster) : []) {
    const taken = spec.ports.find(({ nodePort }) => nodePort && wanted.includes(nodePort))?.nodePort;
    if (taken && (metadata.name !== name || metadata.namespace !== namespace)) {
      checks.push({
        key: `node-port@${cluster}`,
        code: "node-port-taken",
        cluster,
        severity: "error",
        message:
          context.maySee?.(metadata.namespace ?? "") === false
            ? msg(
                "nodePort {port} is taken in {cluster} by a service of another namespace, so the Service would be refused there.",
                { port: taken, cluster },
              )
            : msg(
                "nodePort {port} is taken in {cluster} by {namespace}/{name}, so the Service would be refused there.",
                { port: taken, cluster, namespace: metadata.namespace, name: metadata.name },
              ),
        fix: msg("Give one of the two another nodePort."),
      });
    }
  }
  return checks;
}

export function permissionCheck({ id }: Facts, form: ServiceForm, context: PreflightContext): Check[] {
  const message = form.sync ? whyNotPermitted(id, context.syncNamespaces) : undefined;
  return message ? [{ key: "sync", code: "sync-not-allowed", severity: "error", field: "sync", message }] : [];
}
