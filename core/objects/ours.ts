import type { Work } from "./karmada";
import { ANNOTATION, LABEL } from "./keys";
import type { Service } from "./kubernetes";

/** A Work that Karmada has taken over keeps our annotation, and gains a binding's id. */
export const isFairleadWork = ({ metadata }: Work) =>
  ANNOTATION.owner in metadata.annotations && !(LABEL.bindingId in metadata.labels);

export const isOurService = (service: Service | null | undefined) =>
  Boolean(service && ANNOTATION.owner in service.metadata.annotations && !(LABEL.bindingId in service.metadata.labels));
