/** @type {import("next").NextConfig} */
export default {
  images: { unoptimized: true },
  poweredByHeader: false,
  instrumentationClientInject: ["./server/web/browser-setup.ts"],
  // The API answers a path with a trailing slash, and only pages are redirected.
  skipTrailingSlashRedirect: true,
  redirects: () => [{ source: "/:page((?!api/v1/|metrics/).+)/", destination: "/:page", permanent: true }],
  agentRules: false,
  // `npm test` checks the types once, for the CLI and the lab as well.
  typescript: { ignoreBuildErrors: true },
  experimental: { agentUpgrade: false },
};
