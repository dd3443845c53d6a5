import type { ReactNode } from "react";
import type { Actor } from "@/lib/auth/actor";
import { openNotices } from "@/lib/enforcement/notices";
import { LiveNotices } from "./live-notices";

export async function NoticesBanner({ actor }: { actor: Actor }): Promise<ReactNode> {
  return actor.kind === "integrator" && <LiveNotices initial={await openNotices(actor)} />;
}
