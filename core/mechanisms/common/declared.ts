import type { Facts } from "../../fleet/facts";
import { HUB, latest } from "../../fleet/reader";
import { NAMING } from "../../fleet/service-kinds";
import type { Declared } from "../../flow/declaration";
import { UNDRAINED } from "../../flow/drains";
import type { MultiClusterService, ServiceImport } from "../../objects/karmada";
import { ANNOTATION } from "../../objects/keys";
import { named } from "../../objects/meta";

export const hubService = (facts: Facts) => named(latest(facts.ofService(HUB, "Service")), facts.id.name);

/** A service that nothing declares. Each mechanism fills in what it knows. */
export const undeclared = ({ id }: Facts): Declared => ({
  inEffect: false,
  objects: [],
  consumerServiceName: NAMING[id.kind].servicePrefix + id.name,
  exported: id,
  providers: [],
  consumers: [],
  allProviders: false,
  allConsumers: false,
  unknownClusters: [],
  drains: UNDRAINED,
  accepted: false,
  deleting: false,
  optedIn: false,
});

export const intentIn = (annotated: MultiClusterService | ServiceImport) => ({
  annotated,
  deleting: annotated.metadata.deletionTimestamp !== undefined,
  optedIn: annotated.metadata.annotations[ANNOTATION.sync] === "true",
});
