import type { Rule } from "../../findings/finding";
import type { Flow } from "../../flow/types";
import { addressOverlap } from "./address-overlap";
import { backendsNotShared } from "./backends-not-shared";
import { clusterNotFound } from "./cluster-not-found";
import { clusterNotReady } from "./cluster-not-ready";
import { clusterUnreadable } from "./cluster-unreadable";
import { controllerNotRunning } from "./controller-not-running";
import { crdMissing } from "./crd-missing";
import { deletionStuck } from "./deletion-stuck";
import { duplicateEndpoints } from "./duplicate-endpoints";
import { endpointSliceApiMissing } from "./endpointslice-api-missing";
import { engineNotRunning, syncFailing } from "./engine";
import { exportNotPropagated } from "./export-not-propagated";
import { gateway } from "./gateway";
import { hiddenProviderNotCollected } from "./hidden-provider";
import { hostnameCollision } from "./hostname-collision";
import { deprecatedFieldsIgnored, importIpsIgnored, portsNotFiltered } from "./ignored-fields";
import { headlessImportIgnored, importNotPlaced } from "./import-declaration";
import { ipFamilyMismatch } from "./ip-family-mismatch";
import { namespaceMissing } from "./namespace-missing";
import { egressPolicyBlocks, ingressPolicyBlocks } from "./network-policy-blocks";
import { noBackends } from "./no-backends";
import { orphanedObjects } from "./orphaned-objects";
import { plainHub } from "./plain-hub";
import { noReadyEndpoints, podsNotReady } from "./pods-not-ready";
import { policyOverridden } from "./policy-overridden";
import { portNameMismatch } from "./port-name-mismatch";
import { serviceDelivery } from "./service-delivery";
import { serviceNotFound } from "./service-not-found";
import { serviceType } from "./service-type";
import { sliceDelivery } from "./slice-delivery";
import { sliceNameCollision } from "./slice-name-collision";
import { targetPortUndeclared, targetPortUnresolved } from "./target-ports";
import { trafficPolicyLocal } from "./traffic-policy-local";

/** For a rule that looks only into the providers. */
const inProviders =
  (rule: Rule): Rule =>
  (flow) =>
    rule(atSource(flow));

/** For one about objects that only Karmada has. */
const withKarmada =
  (rule: Rule): Rule =>
  (flow) =>
    flow.declaration.plainHub ? [] : rule(flow);

export const RULES: Rule[] = [
  withKarmada(serviceNotFound),
  clusterNotFound,
  deprecatedFieldsIgnored,
  portsNotFiltered,
  withKarmada(controllerNotRunning),
  serviceType,
  deletionStuck,
  policyOverridden,
  clusterNotReady,
  clusterUnreadable,
  endpointSliceApiMissing,
  namespaceMissing,
  inProviders(noBackends),
  backendsNotShared,
  inProviders(podsNotReady),
  inProviders(noReadyEndpoints),
  inProviders(targetPortUnresolved),
  inProviders(targetPortUndeclared),
  withKarmada(serviceDelivery),
  sliceDelivery,
  hiddenProviderNotCollected,
  sliceNameCollision,
  orphanedObjects,
  portNameMismatch,
  trafficPolicyLocal,
  ipFamilyMismatch,
  addressOverlap,
  inProviders(ingressPolicyBlocks),
  egressPolicyBlocks,
  duplicateEndpoints,
  hostnameCollision,
  crdMissing,
  withKarmada(exportNotPropagated),
  importNotPlaced,
  importIpsIgnored,
  withKarmada(headlessImportIgnored),
  engineNotRunning,
  syncFailing,
  gateway,
  plainHub,
];

/** The flow as the providers know it, where the exported Service has another name or namespace. */
const atSource = (flow: Flow): Flow =>
  flow.sourceFacts === flow.facts ? flow : { ...flow, id: flow.sourceFacts.id, facts: flow.sourceFacts };
