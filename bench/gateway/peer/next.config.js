import { join } from "node:path";

export default {
  compress: false,
  poweredByHeader: false,
  typescript: { ignoreBuildErrors: true },
  serverExternalPackages: ["undici", "ioredis", "rate-limiter-flexible"],
  turbopack: { root: join(import.meta.dirname, "../../..") },
};
