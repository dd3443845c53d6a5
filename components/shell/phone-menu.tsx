"use client";

import { Menu } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Drawer } from "@/components/ui/dialog";

export function PhoneMenu({ title, children }: { title: string; children: ReactNode }): ReactNode {
  const t = useTranslations("shell");
  return (
    <Drawer
      title={title}
      trigger={
        <Button>
          <Menu />
          {t("menu")}
        </Button>
      }
    >
      <div className="space-y-6">{children}</div>
    </Drawer>
  );
}
