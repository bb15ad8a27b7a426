import { isEqual } from "es-toolkit";
import type { Service } from "../objects/kubernetes";
import { samePort } from "../objects/slices";
import { isHeadless, keepsTrafficLocal } from "./usable";

/** A derived Service names no target port, and the member fills one in. */
const hasPortsOf = ({ spec }: Service, wanted: Service) =>
  spec.ports.length === wanted.spec.ports.length &&
  wanted.spec.ports.every((port) =>
    spec.ports.some((own) => samePort(own, port) && (port.targetPort ?? own.targetPort) === own.targetPort),
  );

const AGREEMENTS = {
  selector: (own: Service, wanted: Service) => isEqual(own.spec.selector, wanted.spec.selector),
  ports: hasPortsOf,
  internalTrafficPolicy: (own: Service, wanted: Service) => keepsTrafficLocal(own) === keepsTrafficLocal(wanted),
  ipFamilies: (own: Service, wanted: Service) => isEqual(own.spec.ipFamilies, wanted.spec.ipFamilies),
  clusterIP: (own: Service, wanted: Service) => isHeadless(own) === isHeadless(wanted),
};

const FIELDS = Object.keys(AGREEMENTS) as (keyof typeof AGREEMENTS)[];

/** The fields that can stop calls, and in which a member's Service is not the one that it should have. */
export const alteredFields = (own: Service | null | undefined, wanted: Service | undefined) =>
  own && wanted ? FIELDS.filter((field) => !AGREEMENTS[field](own, wanted)) : [];
