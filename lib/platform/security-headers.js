/** Sent with every response. Pages also get a Content-Security-Policy with a nonce, from proxy.ts. */
export const securityHeaders = [
  { key: "X-Content-Type-Options", value: "nosniff" },
  { key: "X-Frame-Options", value: "DENY" },
  { key: "Referrer-Policy", value: "same-origin" },
  // Browsers ignore it over plain HTTP, so it is harmless on a developer's machine.
  { key: "Strict-Transport-Security", value: "max-age=31536000" },
];
