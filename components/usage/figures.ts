/** What every window counts, in the order in which screens show it. */
export const FIGURES = ["lookups", "transfers", "unresolved", "refused"] as const;
