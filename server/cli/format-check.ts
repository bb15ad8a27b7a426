import { countBy } from "es-toolkit";
import type { Checked } from "@/core/check/check";
import type { ManifestFinding } from "@/core/check/finding";
import { printable } from "@/core/util/printable";
import { STDIN } from "./manifest-files";
import { colors, counted } from "./terminal";

const PAINT = { error: colors.red, warning: colors.yellow, info: colors.dim };

/** `basis` says what the files were checked against. */
function totals({ findings, services }: Checked, basis: string): string {
  const { error = 0, warning = 0, info = 0 } = countBy(findings, ({ severity }) => severity);
  const found = `${counted(error, "error")}, ${counted(warning, "warning")} and ${counted(info, "note")}`;
  return printable(`Checked ${counted(services, "multi-cluster service")} ${basis}: ${found}.`);
}

function asText({ file, line, severity, code, object, template, summary, fix }: ManifestFinding): string {
  const place = `${file === STDIN ? "(stdin)" : file}:${line}:`;
  const origin = [object, template && `from ${template}`].filter(Boolean).join(", ");
  return [
    `${colors.bold(printable(place))} ${PAINT[severity](`${severity} ${code}`)}${origin && colors.dim(` (${printable(origin)})`)}`,
    `  ${printable(summary)}`,
    `  Fix: ${printable(fix)}`,
    "",
  ].join("\n");
}

// GitHub reads these characters as part of a workflow command.
const escapeData = (text: string) => printable(text).replaceAll("%", "%25");
const escapeProperty = (text: string) => escapeData(text).replaceAll(":", "%3A").replaceAll(",", "%2C");

function asAnnotation({ file, line, severity, code, object, template, summary, fix }: ManifestFinding): string {
  const level = severity === "info" ? "notice" : severity;
  const title = `title=${escapeProperty(object ? `${code} (${object})` : code)}`;
  // A line of rendered output is no line of the repository, so it goes in the message.
  if (file === STDIN)
    return `::${level} ${template ? `file=${escapeProperty(template)},` : ""}${title}::${escapeData(`Line ${line} of the input: ${summary} ${fix}`)}`;
  return `::${level} file=${escapeProperty(file)},line=${line},${title}::${escapeData(`${summary} ${fix}`)}`;
}

export const CHECK_FORMATS = {
  text: (checked: Checked, basis: string) => [...checked.findings.map(asText), totals(checked, basis)].join("\n"),
  json: (checked: Checked) => JSON.stringify(checked, null, 2),
  github: (checked: Checked, basis: string) =>
    [...checked.findings.map(asAnnotation), totals(checked, basis)].join("\n"),
};
