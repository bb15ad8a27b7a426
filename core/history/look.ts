import { once } from "es-toolkit";
import { serviceKey } from "../fleet/service-id";
import { findProblems, type Group } from "../problems/problems";
import type { Survey } from "../problems/survey";

interface Circumstances {
  /** Some of the fleet is yet to be read or diagnosed. */
  loading: boolean;
  /** Whether the services of a namespace are read at all. */
  covers(namespace: string): boolean;
}

/** The whole fleet at one moment, for all that follow it over time. */
export function lookAt(survey: Survey, circumstances: Circumstances) {
  const { groups, karmada, describe } = findProblems(survey);
  const byService = once(() => new Map(survey.diagnoses.map((each) => [serviceKey(each.flow.id), each])));
  return {
    ...survey,
    ...circumstances,
    groups,
    karmada,
    describe: (group: Group) => describe(group, 0),
    diagnosisOf: (service: string) => byService().get(service),
  };
}

export type Look = ReturnType<typeof lookAt>;
