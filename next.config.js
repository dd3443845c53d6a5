import { PHASE_PRODUCTION_SERVER } from "next/constants.js";
import { securityHeaders } from "./lib/platform/security-headers.js";

/** @type {import("next").NextConfig} */
const config = {
  // The launcher gives each build its own folder, so that a rebuild never changes the files of a running server.
  distDir: process.env.BALDE_BUILD_DIR ?? ".next",
  compress: false,
  poweredByHeader: false,
  skipTrailingSlashRedirect: true,
  // Next's development log prints request paths and the arguments of actions: keys and passwords.
  logging: false,
  devIndicators: false,
  agentRules: false,
  allowedDevOrigins: ["127.0.0.1"],
  // Loading every page at the start would cost an instance that serves only the API time and memory.
  experimental: { preloadEntriesOnStart: false },
  images: { unoptimized: true },
  // `npm test` checks the types.
  typescript: { ignoreBuildErrors: true },
  serverExternalPackages: ["graphile-worker", "prom-client", "undici"],
  outputFileTracingRoot: import.meta.dirname,
  headers: async () => [{ source: "/:path*", headers: securityHeaders }],
};

/** @param {string} phase */
export default async function configure(phase) {
  if (phase === PHASE_PRODUCTION_SERVER) return config;
  // The plug-in looks for its source file, which an installed package does not have.
  const { default: createNextIntlPlugin } = await import("next-intl/plugin");
  return createNextIntlPlugin("./lib/i18n/request.ts")(config);
}
