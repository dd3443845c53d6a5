import type { ReactNode } from "react";
import { hasRole } from "@/lib/auth/access";
import type { Actor } from "@/lib/auth/actor";
import type { PartialLimits } from "@/lib/limits/policy-schema";
import { FLEET, readPolicy } from "@/lib/policies/read-policy";
import type { Target } from "@/lib/tenants/target";
import { PolicyEditor } from "./policy-editor";

interface LevelEditorProps {
  actor: Actor;
  /** Null for the fleet. */
  target: Target | null;
  tightening?: boolean;
  review?: { id: string; limits: PartialLimits };
}

/** The editor of a level's policy or tightening, with what is saved now. */
export async function LevelEditor({ actor, target, tightening, review }: LevelEditorProps): Promise<ReactNode> {
  const { layers, version } = await readPolicy(actor, target ?? FLEET);
  const layer = target && tightening ? (`${target.type}Tightening` as const) : (target ?? FLEET).type;
  return (
    <PolicyEditor
      subject={{ target, layer, layers, version }}
      canSave={hasRole(actor, "operator")}
      reviewId={review?.id}
      suggested={review?.limits}
    />
  );
}
