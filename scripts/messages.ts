import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import ts from "typescript";
import { keyOf } from "@/core/language/text";

const ROOT = join(import.meta.dirname, "..");

/** One call of `msg` or `t` in the source. */
export interface Use {
  key: string;
  english: string;
  /** The names of the values that the call passes. */
  passed: string[];
  file: string;
}

function parseUse(node: ts.Node, file: string): Use | undefined {
  if (!ts.isCallExpression(node) || !["msg", "t"].includes(node.expression.getText())) return undefined;
  const [english, values] = node.arguments;
  if (!english || !ts.isStringLiteralLike(english)) return undefined;
  const properties = values && ts.isObjectLiteralExpression(values) ? [...values.properties] : [];
  const meaning = properties.filter(ts.isPropertyAssignment).find(({ name }) => name.getText() === "meaning");
  return {
    key: keyOf(english.text, meaning && ts.isStringLiteral(meaning.initializer) ? meaning.initializer.text : undefined),
    english: english.text,
    passed: properties.filter((each) => each !== meaning).map((each) => (each.name ?? each).getText()),
    file,
  };
}

export function findMessages(): Use[] {
  const uses: Use[] = [];
  for (const folder of ["core", "server", "components", "app"]) {
    const files = readdirSync(join(ROOT, folder), { recursive: true, encoding: "utf8" }).filter((file) =>
      /(?<!\.test)\.tsx?$/.test(file),
    );
    for (const file of files.sort().map((each) => join(folder, each))) {
      const visit = (node: ts.Node) => {
        const use = parseUse(node, file);
        if (use) uses.push(use);
        ts.forEachChild(node, visit);
      };
      visit(ts.createSourceFile(file, readFileSync(join(ROOT, file), "utf8"), ts.ScriptTarget.Latest, true));
    }
  }
  return uses;
}
