import { HUB } from "../fleet/reader";
import type { Flow } from "../flow/types";
import { ANNOTATION, LABEL } from "../objects/keys";
import { selectsPods } from "../objects/selectors";
import type { TrafficPlan } from "./plan";
import { argumentsOf, SCRIPT } from "./script";

/** The digest is that of the index for all architectures. */
export const PROBE_IMAGE = "busybox:1.37.0@sha256:9db7b59979c38555a39def84a31fb98b5296952f9e3afd4f6f11f05b07adfab0";
/** Long enough to pull the image, and for every connection to time out. */
export const PROBE_TIMEOUT_MS = 90_000;
export const PROBE_CONTAINER = "probe";
const NOBODY = 65_534;

export interface PodSettings {
  /** Tells this test's Pods from all others. */
  testId: string;
  image: string;
  /** The UID of the control plane's kube-system, or empty where that cannot be read. */
  owner: string;
  timeoutMs: number;
}

export const probeName = (testId: string) => `fairlead-probe-${testId}`;

export function probePod({ id }: Flow, plan: TrafficPlan, { testId, image, owner, timeoutMs }: PodSettings) {
  return {
    apiVersion: "v1",
    kind: "Pod",
    metadata: {
      name: probeName(testId),
      namespace: id.namespace,
      // A mesh's proxy would accept every connection itself, so the Pod asks to be left out of the mesh.
      labels: {
        [LABEL.appManager]: "fairlead",
        [LABEL.probe]: testId,
        "sidecar.istio.io/inject": "false",
        "istio.io/dataplane-mode": "none",
      },
      annotations: { [ANNOTATION.owner]: owner, [ANNOTATION.service]: id.name, "linkerd.io/inject": "disabled" },
    },
    spec: {
      restartPolicy: "Never",
      activeDeadlineSeconds: Math.ceil(timeoutMs / 1000),
      // It has nothing to finish, and so its deletion does not wait for a Node that may be gone.
      terminationGracePeriodSeconds: 0,
      automountServiceAccountToken: false,
      enableServiceLinks: false,
      nodeSelector: { "kubernetes.io/os": "linux" },
      securityContext: {
        runAsNonRoot: true,
        runAsUser: NOBODY,
        runAsGroup: NOBODY,
        seccompProfile: { type: "RuntimeDefault" },
      },
      containers: [
        {
          name: PROBE_CONTAINER,
          image,
          args: argumentsOf(plan),
          resources: { requests: { cpu: "50m", memory: "32Mi" }, limits: { cpu: "500m", memory: "64Mi" } },
          securityContext: {
            allowPrivilegeEscalation: false,
            readOnlyRootFilesystem: true,
            capabilities: { drop: ["ALL"] },
          },
          command: ["sh", "-c", SCRIPT, "probe"],
        },
      ],
    },
  };
}

export type ProbePod = ReturnType<typeof probePod>;

/** A Service that would send its calls to a Pod with these labels. */
export const serviceSelecting = ({ facts }: Flow, consumer: string, labels: Record<string, string>) =>
  (facts.inNamespace(consumer, "Service").items ?? facts.inNamespace(HUB, "Service").items)?.find((service) =>
    selectsPods(service, labels),
  );
