import { msg } from "../../language/text";
import { listed } from "../../language/words";
import { NO_ADDRESS } from "./consequences";
import { entry } from "./entry";

export const gatewayEntries = {
  "gateway-not-running": entry({
    title: msg("No gateway is running"),
    hop: "declared",
    severity: "error",
    transient: true,
    explains: [NO_ADDRESS],
    summary: () => msg("This service asks for Fairlead's gateway, but none holds the Lease."),
    why: msg(
      "A gateway that is running but cannot reach the control plane keeps serving its last backends. A gateway that has stopped serves nothing.",
    ),
    fix: msg("Run `fairlead gateway`, with the same --lease-namespace as this console."),
  }),
  "gateway-port-taken": entry<{ port: number; by?: string; program: boolean }>({
    title: msg("The gateway's port is taken"),
    hop: "delivered",
    severity: "error",
    explains: [NO_ADDRESS],
    summary: ({ port, by, program }) =>
      program
        ? msg("Port {port} of the gateway is taken by another program.", { port })
        : by === undefined
          ? msg("Port {port} of the gateway is taken by a service of another namespace.", { port })
          : msg("Port {port} of the gateway is taken by {service}.", { port, service: by }),
    why: msg(
      "All services share the gateway's one address. A port stays with the service that has it, and a free port goes to the oldest service that asks for it.",
    ),
    fix: msg("Give the Service another port, and list that in spec.ports. Or free this one."),
  }),
  "gateway-port-out-of-range": entry<{ port: number; range: string }>({
    title: msg("The port is outside the gateway's range"),
    hop: "delivered",
    severity: "error",
    explains: [NO_ADDRESS],
    summary: ({ port, range }) => msg("The gateway listens only on {range}, and not on {port}.", { range, port }),
    why: msg("The range stops a service from claiming an arbitrary port on the gateway's host."),
    fix: msg("Give the Service a port in that range, or start the gateway with a wider --port-range."),
  }),
  "gateway-protocol-unsupported": entry<{ port: number; protocol: string }>({
    title: msg("The gateway serves only TCP"),
    hop: "delivered",
    severity: "warning",
    explains: [NO_ADDRESS],
    summary: ({ port, protocol }) => msg("Port {port}/{protocol} is not served.", { port, protocol }),
    why: msg("HAProxy balances TCP connections, and neither UDP nor SCTP."),
    fix: msg("List only the TCP ports in spec.ports, and expose the others through another provider."),
  }),
  "gateway-port-unknown": entry<{ port: number }>({
    title: msg("The Service has no such port"),
    hop: "declared",
    severity: "error",
    explains: [NO_ADDRESS],
    summary: ({ port }) => msg("spec.ports lists {port}, which is not a port of the Service.", { port }),
    why: msg("The gateway pairs each entry of spec.ports with the Service's port of the same number."),
    fix: msg("Correct spec.ports, or leave it empty to serve every TCP port."),
  }),
  "gateway-no-backend": entry<{ cluster: string; serviceType?: string }>({
    title: msg("The gateway cannot reach a provider"),
    hop: "delivered",
    severity: "error",
    transient: true,
    explains: [NO_ADDRESS],
    summary: ({ cluster, serviceType }) =>
      serviceType
        ? msg("The {serviceType} Service in {cluster} has no address that the gateway can reach.", {
            serviceType,
            cluster,
          })
        : msg("{cluster} lacks the Service, so the gateway has no address to connect to.", { cluster }),
    why: msg(
      "The gateway connects to a provider's NodePorts or load-balancer addresses, and to its Pods only with --pod-backends.",
    ),
    fix: msg(
      "Make the Service a NodePort or a LoadBalancer. Where the pod networks are joined, start the gateway with --pod-backends.",
    ),
    advice: ({ serviceType }) =>
      serviceType
        ? undefined
        : msg(
            "Fairlead's engine creates the Service in the providers. Open the sync preview to see what it is waiting for.",
          ),
  }),
  "gateway-backends-down": entry<{ cluster: string; ports: number[]; backends: number }>({
    title: msg("A provider fails its health checks"),
    hop: "network",
    severity: "error",
    transient: true,
    summary: ({ cluster, ports, backends }) =>
      msg(
        "{cluster} has {count, plural, one {# backend} other {# backends}} for {portCount, plural, =1 {port} other {ports}} {ports}, and none answers the gateway.",
        { cluster, count: backends, portCount: ports.length, ports: listed(ports) },
      ),
    why: msg("HAProxy connects to each backend at intervals, and sends no traffic to one that does not accept."),
    fix: msg("Check that the cluster is up, and that the gateway's host may connect to those addresses."),
  }),
  "gateway-failing": entry({
    title: msg("The gateway cannot serve it"),
    hop: "delivered",
    severity: "error",
    explains: [NO_ADDRESS],
    summary: () => msg("The gateway could not put this service into effect."),
    why: msg(
      "The gateway publishes the error in a ConfigMap in the namespace of its Lease, and keeps serving the other services.",
    ),
    fix: msg("Resolve the error that is quoted. The rights that the gateway needs are listed in docs/install.md."),
  }),
  "gateway-yields": entry({
    title: msg("Another provider serves it"),
    hop: "declared",
    severity: "info",
    summary: () => msg("Another provider wrote this service's address, so the gateway leaves it alone."),
    why: msg("Two providers would overwrite each other's status."),
    fix: msg("No action is needed, unless that provider is gone. If so, clear status.loadBalancer.ingress."),
  }),
};
