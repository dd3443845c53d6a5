import type { ReactNode } from "react";
import { currentUser } from "@/lib/auth/current";
import { Shell } from "./shell";

/** Only the frame: each page checks for itself who may open it. */
export async function SignedInLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  return <Shell user={await currentUser()}>{children}</Shell>;
}
