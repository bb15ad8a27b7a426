// Fails if files or folders import each other in a loop. Imports of types count, and test files do not.
// dependency-cruiser finds the imports. Its own rule for folders misses a loop that enters a folder by a subfolder.
import { cruise } from "dependency-cruiser";

const FOLDERS = ["app", "components", "core", "lab", "server"];

/** An import links the two entries of the deepest folder that holds both files. Each entry is a file or a folder. */
function entriesOf(importer, imported) {
  const [from, to] = [importer.split("/"), imported.split("/")];
  const depth = from.findIndex((part, index) => part !== to[index]);
  return depth < 0 ? [importer, imported] : [from, to].map((parts) => parts.slice(0, depth + 1).join("/"));
}

const { output } = await cruise(FOLDERS, {
  includeOnly: `^(${FOLDERS.join("|")})/`,
  exclude: "\\.test\\.",
  tsPreCompilationDeps: true,
  skipAnalysisNotInRules: true,
  ruleSet: { options: { tsConfig: { fileName: "tsconfig.json" } } },
});

/** For each entry, the entries that it imports, each with one of the imports as an example. */
const graph = new Map();
for (const { source, dependencies } of output.modules)
  for (const { resolved } of dependencies) {
    const [from, to] = entriesOf(source, resolved);
    graph.set(from, (graph.get(from) ?? new Map()).set(to, `${source} imports ${resolved}`));
  }

function reachableFrom(entry) {
  const reached = new Set(graph.get(entry).keys());
  for (const each of reached) for (const next of graph.get(each)?.keys() ?? []) reached.add(next);
  return reached;
}

const reachable = new Map([...graph.keys()].map((entry) => [entry, reachableFrom(entry)]));
const reported = new Set();
for (const [entry, reached] of reachable) {
  if (!reached.has(entry) || reported.has(entry)) continue;
  const loop = [...reached].filter((other) => reachable.get(other)?.has(entry)).sort();
  console.error(`These import each other in a loop: ${loop.join(", ")}`);
  for (const member of loop) {
    reported.add(member);
    for (const [to, example] of graph.get(member)) if (loop.includes(to)) console.error(`  ${example}`);
  }
  process.exitCode = 1;
}
