import { orderBy } from "es-toolkit";
import { DERIVED_PREFIX } from "../../objects/keys";
import type { Service } from "../../objects/kubernetes";
import { isMisspelling } from "../../util/misspelling";

/** Words that people add to tell an object's kind, and that say nothing of which application it is. */
const KIND_WORDS = /^(svc|service|mcs|cross|cluster|crosscluster|multi|multicluster|lb|export|import|global|shared)$/;

const stemOf = (name: string) =>
  name
    .split("-")
    .filter((word) => !KIND_WORDS.test(word))
    .join("-") || name;

const holdsWords = (longer: string, shorter: string) => `-${longer}-`.includes(`-${shorter}-`);

/** How strongly an object's own name, or else one of its other names, points at the wanted name. 0 is not at all. */
export function kinship(wanted: string, name: string, aliases: () => string[] = () => []): number {
  const [stem, own] = [stemOf(wanted), stemOf(name)];
  if (own === stem) return 4;
  if (aliases().map(stemOf).includes(stem)) return 3;
  if (isMisspelling(stem, own)) return 2;
  return holdsWords(stem, own) || holdsWords(own, stem) ? 1 : 0;
}

/** What the caller knows of each Service beyond its own fields. */
interface Hints {
  workloadNames?(service: Service): string[];
  isShared?(service: Service): boolean;
  /** Breaks a tie. */
  isFavoured?(service: Service): boolean;
}

/** The one Service that a name was probably meant for. One that is shared already was not. */
export function likeliestService(name: string, services: readonly Service[], hints: Hints = {}): Service | undefined {
  const aliasesOf = (service: Service) => [
    ...Object.values(service.spec.selector),
    ...(hints.workloadNames?.(service) ?? []),
  ];
  const ranked = services
    .filter(({ metadata }) => !metadata.name.startsWith(DERIVED_PREFIX))
    .map((service) => ({ service, kinship: kinship(name, service.metadata.name, () => aliasesOf(service)) }))
    .filter(({ service, kinship }) => kinship > 0 && !hints.isShared?.(service))
    .map(({ service, kinship }) => ({ service, score: 2 * kinship + Number(hints.isFavoured?.(service) ?? false) }));
  const [best, second] = orderBy(ranked, ["score"], ["desc"]);
  return best?.score === second?.score ? undefined : best?.service;
}
