import ipaddr from "ipaddr.js";
import { z } from "zod";

export type AddressRange = [ipaddr.IPv4 | ipaddr.IPv6, number];

export const webhookSettingsSchema = z.object({
  BALDE_WEBHOOK_ALLOW_CIDRS: z
    .string()
    .default("")
    .transform((text) => text.split(/[\s,]+/).filter(Boolean))
    .refine(
      (ranges) =>
        ranges.every((range) => ipaddr.IPv4.isValidCIDRFourPartDecimal(range) || ipaddr.IPv6.isValidCIDR(range)),
      {
        error: "must be address ranges separated by commas, such as 10.1.0.0/16,fd00::/8",
      },
    )
    .transform((ranges): AddressRange[] => ranges.map((range) => ipaddr.parseCIDR(range))),
});
