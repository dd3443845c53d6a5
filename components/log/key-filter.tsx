"use client";

import { Search, X } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { TextField } from "@/components/ui/fields";
import { useFilters } from "@/components/ui/filters";
import { Form, SubmitButton } from "@/components/ui/form";
import { hashKeyAction } from "./actions";

/** Only the key's hashes reach the address bar, and so the browser's history and any proxy's log. */
export function KeyFilter(): ReactNode {
  const t = useTranslations("log");
  const [{ keyHashes }, change] = useFilters(["keyHashes"]);
  return (
    <Form
      action={hashKeyAction}
      refresh={false}
      onSuccess={(hashes) => change({ keyHashes: hashes })}
      className="flex flex-wrap items-start gap-2"
    >
      <TextField
        name="key"
        label={t("searchKey")}
        hideLabel
        placeholder={t("searchKey")}
        autoComplete="off"
        autoCapitalize="none"
        className="max-w-md flex-1"
      />
      <SubmitButton variant="secondary">
        <Search />
        {t("search")}
      </SubmitButton>
      {keyHashes && (
        <Button
          variant="ghost"
          onClick={(event) => {
            event.currentTarget.form?.reset();
            change({ keyHashes: null });
          }}
        >
          <X />
          {t("clearKey")}
        </Button>
      )}
    </Form>
  );
}
