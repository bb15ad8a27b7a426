import { messageOf } from "../expected-error";
import type { Candidate } from "./layout";
import type { ReadFile } from "./read-files";
import { isNamedAsData } from "./snapshot-file";

// Which of a file's troubles stop the dump from opening, and which are only told.

const troublesOf = ({ error, failures }: ReadFile): unknown[] => (error ? [error] : failures);

/** The trouble that best explains why these files gave no objects. */
export function likeliestTrouble(files: ReadFile[]): unknown {
  const groups = [files.filter(({ isDump }) => isDump), files.filter(({ path }) => isNamedAsData(path)), files];
  return groups.flat().flatMap(troublesOf)[0];
}

/** A cluster's file is refused if it has objects that cannot be read, or if its trouble leaves the cluster with none. */
export function refusalOf({ files, listings }: Candidate): unknown {
  const damaged = files.find(({ isDump, error }) => isDump && error);
  const hasEmptyList = files.some((file) => file.isDump && troublesOf(file).length === 0);
  return damaged?.error ?? (listings.length === 0 && !hasEmptyList ? likeliestTrouble(files) : undefined);
}

const passedOver = (trouble: unknown) => `Passed over ${messageOf(trouble)}`;

/** What was left out of a cluster's files. */
export const warningsOfCluster = ({ files, setAside }: Candidate): string[] => [
  ...files.flatMap(troublesOf).map(passedOver),
  ...files.flatMap(({ strayText, isDump }) =>
    strayText && isDump ? `Passed over ${strayText}: this text is neither YAML nor JSON.` : [],
  ),
  ...setAside
    .filter(({ isDump }) => isDump)
    .map(({ path }) => `Passed over ${path}. If it is part of the dump, give it the ending .yaml or .json.`),
];

/** Notes and pictures that belong to no cluster need no warning. */
export const warningsOfStray = ({ files }: Candidate): string[] =>
  files
    .filter(({ path, isDump, failures }) => isDump || isNamedAsData(path) || failures.length > 0)
    .flatMap((file) => troublesOf(file).slice(0, 1))
    .map(passedOver);
