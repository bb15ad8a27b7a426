import { AREAS } from "./index";
import { MANIFEST_CODES } from "./manifests";

const INTRODUCTION = `# Findings

<!-- Generated from core/findings/catalogue by \`npm run docs\`. -->

Every code that a diagnosis can report. Codes are stable. [How a diagnosis works](diagnosis.md) explains health, root
causes and the grace period. The severity given here is the usual one: it is lower where no endpoint is lost.
`;

const MANIFESTS = "## Manifests\n\nOnly [`fairlead check`](check.md) reports these.\n";

export function findingsDocument(): string {
  const areas = Object.entries(AREAS).map(([area, entries]) =>
    [
      `## ${area}\n`,
      ...Object.entries(entries).map(
        ([code, { title, severity, transient, why, fix, syncCanCure }]) =>
          `### ${code}\n\n**${title}** (${severity}${transient ? ", after the grace period" : ""}). ${why}\n\nFix: ${fix}${syncCanCure ? " Sync is offered where it would help." : ""}\n`,
      ),
    ].join("\n"),
  );
  const ofManifests = Object.entries(MANIFEST_CODES).map(
    ([code, { title, severity, why, fix }]) => `### ${code}\n\n**${title}** (${severity}). ${why}\n\nFix: ${fix}\n`,
  );
  return [INTRODUCTION, ...areas, MANIFESTS, ...ofManifests].join("\n");
}
