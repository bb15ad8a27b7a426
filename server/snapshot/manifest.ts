import { z } from "zod";
import { ExpectedError } from "../expected-error";
import { scanDocuments } from "./documents";
import { Source } from "./source";

export const MANIFEST_FILE = "snapshot.json";
export const SNAPSHOT_VERSION = 1;

/** A context's name may hold characters that a file's cannot. */
export const fileStem = (cluster: string) =>
  cluster
    .replace(/[^\w.@-]/g, "_")
    .replace(/^\./, "_")
    .replace(/^snapshot$/i, "_$&");

const byCluster = <T extends z.ZodType>(value: T) => z.record(z.string(), value);

const manifest = z.object({
  version: z.literal(SNAPSHOT_VERSION),
  takenAt: z.string().refine((time) => !Number.isNaN(Date.parse(time)), "expected a time"),
  controlPlane: z.string().min(1),
  /** The kinds that were read in each cluster. */
  read: byCluster(z.array(z.string())),
  /** For each cluster and kind, what was read of it: `NAMESPACE/NAME`, `NAMESPACE/`, `/NAME` or `/`. Without it, all. */
  covered: byCluster(z.record(z.string(), z.array(z.string()))).optional(),
  /** For each cluster and kind, why it could not be read. */
  unread: byCluster(
    z.record(z.string(), z.object({ why: z.string(), message: z.string(), nextStep: z.string().optional() })),
  ).optional(),
});

export type SnapshotManifest = z.output<typeof manifest>;

export function readManifest(path: string, text: string): SnapshotManifest {
  let value: unknown;
  scanDocuments(new Source(path, text), (document) => {
    value ??= document.value;
  });
  const version = (value as { version?: unknown } | null)?.version;
  if (typeof version === "number" && version > SNAPSHOT_VERSION) {
    throw new ExpectedError(
      `${path} has format version ${version}, and this Fairlead reads version ${SNAPSHOT_VERSION}.`,
      {
        nextStep: "Upgrade Fairlead.",
      },
    );
  }
  const { data, error } = manifest.safeParse(value);
  if (data && !Object.keys(data.read).some((name) => name.toLowerCase() === data.controlPlane.toLowerCase())) {
    throw new ExpectedError(
      `${path} names "${data.controlPlane}" as its controlPlane, and has no such cluster under read.`,
      {
        nextStep: "Make the two agree.",
      },
    );
  }
  if (data) return data;
  throw new ExpectedError(
    `${path} is not valid: ${error.issues[0]?.path.join(".") || "its content"}: ${error.issues[0]?.message}.`,
    { nextStep: "Correct it, or remove it to open the files as a dump gathered by hand." },
  );
}
