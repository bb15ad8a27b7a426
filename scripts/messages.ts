import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import ts from "typescript";
import { keyOfTemplate } from "@/core/language/text";

const ROOT = join(import.meta.dirname, "..");

function keyOf(node: ts.Node): string | undefined {
  if (ts.isTaggedTemplateExpression(node) && ["msg", "t"].includes(node.tag.getText())) {
    const { template } = node;
    return keyOfTemplate(
      ts.isTemplateExpression(template)
        ? [template.head.text, ...template.templateSpans.map(({ literal }) => literal.text)]
        : [template.text],
    );
  }
  const noun = ts.isCallExpression(node) && node.expression.getText() === "count" ? node.arguments[1] : undefined;
  return noun && ts.isStringLiteral(noun) ? `{0} ${noun.text}` : undefined;
}

/** The key of every message in the source, with the first file that has it. */
export function findMessages(): Map<string, string> {
  const found = new Map<string, string>();
  for (const folder of ["core", "server", "components", "app"]) {
    const files = readdirSync(join(ROOT, folder), { recursive: true, encoding: "utf8" }).filter((file) =>
      /(?<!\.test)\.tsx?$/.test(file),
    );
    for (const file of files.sort().map((each) => join(folder, each))) {
      const visit = (node: ts.Node) => {
        const key = keyOf(node);
        if (key !== undefined && !found.has(key)) found.set(key, file);
        ts.forEachChild(node, visit);
      };
      visit(ts.createSourceFile(file, readFileSync(join(ROOT, file), "utf8"), ts.ScriptTarget.Latest, true));
    }
  }
  return found;
}
