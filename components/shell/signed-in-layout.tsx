import type { ReactNode } from "react";
import { NoticesBanner } from "@/components/notices/notices-banner";
import { currentUser } from "@/lib/auth/current";
import { Shell } from "./shell";

/** Only the frame: each page checks for itself who may open it. */
export async function SignedInLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const user = await currentUser();
  return (
    <Shell user={user}>
      {!user.mustEnrol && <NoticesBanner actor={user.actor} />}
      {children}
    </Shell>
  );
}
