"use client";

import { LogOut } from "lucide-react";
import { signOut } from "next-auth/react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";

export function SignOutButton(): ReactNode {
  const t = useTranslations("shell");
  return (
    <Button
      variant="ghost"
      size="icon"
      aria-label={t("signOut")}
      title={t("signOut")}
      onClick={() => signOut({ callbackUrl: "/login" })}
    >
      <LogOut />
    </Button>
  );
}
