import { join } from "node:path";
import expected from "../recordings/expected.json";

export const RECORDINGS = Object.entries(expected).map(([name, expectation]) => ({ name, ...expectation }));

export const recordingPath = (name) => join(import.meta.dirname, "../recordings", `${name}.tar.gz`);
