import { msg } from "../../language/text";
import { count, listed } from "../../language/words";
import { NO_ADDRESS } from "./consequences";
import { entry } from "./entry";

export const gatewayEntries = {
  "gateway-not-running": entry({
    title: msg`No gateway is running`,
    hop: "declared",
    severity: "error",
    transient: true,
    explains: [NO_ADDRESS],
    summary: () => msg`This service asks for Fairlead's gateway, but none holds the Lease.`,
    why: msg`A gateway that has only lost the control plane goes on serving its last backends. One that has stopped serves nothing.`,
    fix: msg`Run \`fairlead gateway\`, with the same --lease-namespace as this console.`,
  }),
  "gateway-port-taken": entry<{ port: number; by?: string; program: boolean }>({
    title: msg`The gateway's port is taken`,
    hop: "delivered",
    severity: "error",
    explains: [NO_ADDRESS],
    summary: ({ port, by, program }) =>
      msg`Port ${port} of the gateway is taken by ${program ? msg`another program` : (by ?? msg`a service of another namespace`)}.`,
    why: msg`All services share the gateway's one address, and a port stays with the oldest that asks for it.`,
    fix: msg`Give the Service another port, and list that in spec.ports. Or free this one.`,
  }),
  "gateway-port-out-of-range": entry<{ port: number; range: string }>({
    title: msg`The port is outside the gateway's range`,
    hop: "delivered",
    severity: "error",
    explains: [NO_ADDRESS],
    summary: ({ port, range }) => msg`The gateway listens only on ${range}, and not on ${port}.`,
    why: msg`The range keeps a service from taking any port of the gateway's host.`,
    fix: msg`Give the Service a port in that range, or start the gateway with a wider --port-range.`,
  }),
  "gateway-protocol-unsupported": entry<{ port: number; protocol: string }>({
    title: msg`The gateway serves only TCP`,
    hop: "delivered",
    severity: "warning",
    explains: [NO_ADDRESS],
    summary: ({ port, protocol }) => msg`Port ${port}/${protocol} is not served.`,
    why: msg`HAProxy balances TCP connections, and neither UDP nor SCTP.`,
    fix: msg`List only the TCP ports in spec.ports, and expose the others through another provider.`,
  }),
  "gateway-port-unknown": entry<{ port: number }>({
    title: msg`The Service has no such port`,
    hop: "declared",
    severity: "error",
    explains: [NO_ADDRESS],
    summary: ({ port }) => msg`spec.ports lists ${port}, which is no port of the Service.`,
    why: msg`The gateway pairs each entry of spec.ports with the Service's port of the same number.`,
    fix: msg`Correct spec.ports, or leave it empty to serve every TCP port.`,
  }),
  "gateway-no-backend": entry<{ cluster: string; serviceType?: string }>({
    title: msg`The gateway has no way into a provider`,
    hop: "delivered",
    severity: "error",
    transient: true,
    explains: [NO_ADDRESS],
    summary: ({ cluster, serviceType }) =>
      serviceType
        ? msg`The ${serviceType} Service in ${cluster} has no address that the gateway can reach.`
        : msg`${cluster} lacks the Service, so the gateway has no way in.`,
    why: msg`The gateway connects to a provider's NodePorts or load-balancer addresses, and to its Pods only with --pod-backends.`,
    fix: msg`Make the Service a NodePort or a LoadBalancer. Where the pod networks are joined, start the gateway with --pod-backends.`,
    advice: ({ serviceType }) =>
      serviceType ? undefined : msg`Fairlead's engine delivers it. Open the sync preview to see what it waits for.`,
  }),
  "gateway-backends-down": entry<{ cluster: string; ports: number[]; backends: number }>({
    title: msg`A provider fails its health checks`,
    hop: "network",
    severity: "error",
    transient: true,
    summary: ({ cluster, ports, backends }) =>
      msg`${cluster} has ${count(backends, "backend")} for port ${listed(ports)}, and none answers the gateway.`,
    why: msg`HAProxy connects to each backend at intervals, and sends no traffic to one that does not accept.`,
    fix: msg`Check that the cluster is up, and that the gateway's host may connect to those addresses.`,
  }),
  "gateway-failing": entry({
    title: msg`The gateway cannot serve it`,
    hop: "delivered",
    severity: "error",
    explains: [NO_ADDRESS],
    summary: () => msg`The gateway could not put this service into effect.`,
    why: msg`The gateway publishes the reason in a ConfigMap beside its Lease, and goes on serving the other services.`,
    fix: msg`Remove the cause that is quoted. The gateway's rights are listed in docs/gateway.md.`,
  }),
  "gateway-yields": entry({
    title: msg`Another provider serves it`,
    hop: "declared",
    severity: "info",
    summary: () => msg`Another provider wrote this service's address, so the gateway leaves it alone.`,
    why: msg`Two providers would overwrite each other's status.`,
    fix: msg`Nothing, unless that provider is gone: then clear status.loadBalancer.ingress.`,
  }),
};
