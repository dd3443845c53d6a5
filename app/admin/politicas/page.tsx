import type { ReactNode } from "react";
import { LevelEditor } from "@/components/policies/level-editor";
import { PoliciesHeader } from "@/components/policies/policies-header";
import { currentActor } from "@/lib/auth/current";

export default async function FleetPolicyPage(): Promise<ReactNode> {
  const actor = await currentActor("viewer");
  return (
    <>
      <PoliciesHeader />
      <LevelEditor actor={actor} target={null} />
    </>
  );
}
