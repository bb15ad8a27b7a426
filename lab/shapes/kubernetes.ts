import { LABEL } from "@/core/objects/keys";
import type { ServiceName } from "@/core/objects/meta";
import type { Manifest } from "../api";

export const HTTP_PORT = { name: "http", port: 80, targetPort: 8080, protocol: "TCP" };

export const service = (id: ServiceName, spec: object = {}): Manifest => ({
  kind: "Service",
  metadata: { ...id },
  spec: { selector: { app: id.name }, ports: [HTTP_PORT], ...spec },
});

export const podSpec = {
  containers: [{ name: "app", image: "example.com/app:1", ports: [{ name: "http", containerPort: 8080 }] }],
};

export const workload = (kind: string, id: ServiceName, labels: Record<string, string>): Manifest => ({
  kind,
  metadata: { ...id },
  spec: { selector: { matchLabels: labels }, template: { metadata: { labels }, spec: podSpec } },
});

export const podStatus = (podIP: string, ready: boolean) => ({
  phase: "Running",
  podIP,
  podIPs: [{ ip: podIP }],
  conditions: [{ type: "Ready", status: ready ? "True" : "False" }],
  containerStatuses: ready
    ? []
    : [
        {
          name: "app",
          image: "example.com/app:1",
          imageID: "",
          ready,
          restartCount: 7,
          state: { waiting: { reason: "CrashLoopBackOff" } },
        },
      ],
});

/** A slice as a person would write it for a Service with no selector. */
export const handWrittenSlice = (
  { namespace, name }: ServiceName,
  sliceName: string,
  addresses: string[],
  port = 8080,
) => ({
  kind: "EndpointSlice",
  metadata: { namespace, name: sliceName, labels: { [LABEL.serviceName]: name } },
  addressType: addresses[0]?.includes(":") ? "IPv6" : "IPv4",
  ports: [{ name: "http", protocol: "TCP", port }],
  endpoints: addresses.map((address) => ({ addresses: [address], conditions: { ready: true } })),
});
