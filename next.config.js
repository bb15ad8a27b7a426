/** @type {import("next").NextConfig} */
export default {
  output: "standalone",
  outputFileTracingRoot: import.meta.dirname,
  outputFileTracingExcludes: { "*": ["node_modules/sharp/**", "node_modules/@img/**", "node_modules/typescript/**"] },
  images: { unoptimized: true },
  poweredByHeader: false,
  instrumentationClientInject: ["./server/web/browser-setup.ts"],
  agentRules: false,
  // `npm test` checks the types once, for the CLI and the lab as well.
  typescript: { ignoreBuildErrors: true },
  experimental: { agentUpgrade: false },
};
