import type { ReactNode } from "react";
import { LevelEditor } from "@/components/policies/level-editor";
import type { Actor } from "@/lib/auth/actor";
import type { Target } from "@/lib/tenants/target";
import { readDetail } from "./read-detail";
import { TargetHeader } from "./target-header";

export async function TargetLimitsScreen(props: {
  actor: Actor;
  target: Target;
  tightening?: boolean;
}): Promise<ReactNode> {
  return (
    <>
      <TargetHeader detail={await readDetail(props.actor, props.target)} />
      <LevelEditor {...props} />
    </>
  );
}
