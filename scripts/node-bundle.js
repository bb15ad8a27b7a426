/** How esbuild makes a program for Node. */
export const NODE_BUNDLE = {
  bundle: true,
  platform: "node",
  format: "esm",
  target: "node20",
  logLevel: "warning",
  // write-file-atomic names its temporary files after this, which an ES module lacks.
  define: { __filename: "import.meta.url" },
  // Bundled CommonJS packages still call require for Node's own modules.
  banner: {
    js: 'import { createRequire as makeRequire } from "node:module"; const require = makeRequire(import.meta.url);',
  },
};
