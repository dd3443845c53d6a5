"use client";

import { History, Pencil, Plus, Trash2 } from "lucide-react";
import { useRouter } from "next/navigation";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { SecretOnce } from "@/components/ui/copy";
import { CheckboxField, TextField } from "@/components/ui/fields";
import { useToast } from "@/components/ui/toast";
import type { Endpoint } from "@/lib/webhooks/endpoint";
import { EVENT_TYPES } from "@/lib/webhooks/event-types";
import { createEndpointAction, deleteEndpointAction, editEndpointAction, resendEventsAction } from "./actions";

function EndpointFields({ endpoint }: { endpoint?: Endpoint }): ReactNode {
  const t = useTranslations("webhooks");
  return (
    <>
      <TextField
        name="url"
        type="url"
        label={t("form.url")}
        hint={t("form.urlHint")}
        placeholder="https://"
        defaultValue={endpoint?.url}
      />
      <TextField name="description" label={t("form.description")} defaultValue={endpoint?.description ?? ""} />
      <fieldset>
        <legend className="font-medium">{t("events")}</legend>
        <p className="mb-2.5 text-muted text-xs">{t("form.eventsHint")}</p>
        <div className="space-y-2">
          {EVENT_TYPES.map((type) => (
            <CheckboxField
              key={type}
              name="events[]"
              value={type}
              label={<code className="text-xs">{type}</code>}
              hint={t(`type.${type}`)}
              defaultChecked={endpoint?.events.includes(type)}
            />
          ))}
        </div>
      </fieldset>
    </>
  );
}

export function NewEndpointDialog(): ReactNode {
  const t = useTranslations("webhooks.create");
  return (
    <ConfirmDialog
      trigger={
        <Button variant="primary">
          <Plus />
          {t("title")}
        </Button>
      }
      title={t("title")}
      confirmLabel={t("confirm")}
      action={createEndpointAction}
      renderResult={({ secret }) => (
        <>
          <p>{t("done")}</p>
          <SecretOnce secret={secret} />
        </>
      )}
    >
      <EndpointFields />
    </ConfirmDialog>
  );
}

export function EditEndpointDialog({ endpoint }: { endpoint: Endpoint }): ReactNode {
  const t = useTranslations();
  return (
    <ConfirmDialog
      trigger={
        <Button size="sm">
          <Pencil />
          {t("webhooks.edit.open")}
        </Button>
      }
      title={t("webhooks.edit.title")}
      confirmLabel={t("common.save")}
      successMessage={t("webhooks.edit.done")}
      action={editEndpointAction}
      values={{ id: endpoint.id }}
    >
      <EndpointFields endpoint={endpoint} />
    </ConfirmDialog>
  );
}

export function DeleteEndpointDialog({ id }: { id: string }): ReactNode {
  const t = useTranslations("webhooks.delete");
  const router = useRouter();
  return (
    <ConfirmDialog
      danger
      trigger={
        <Button size="sm">
          <Trash2 />
          {t("open")}
        </Button>
      }
      title={t("title")}
      description={t("description")}
      confirmLabel={t("confirm")}
      successMessage={t("done")}
      action={deleteEndpointAction}
      values={{ id }}
      refresh={false}
      onSuccess={() => router.replace("/webhooks")}
    />
  );
}

export function ResendDialog({ id, defaultSince }: { id: string; defaultSince: string }): ReactNode {
  const t = useTranslations("webhooks.resendAll");
  const toast = useToast();
  return (
    <ConfirmDialog
      trigger={
        <Button>
          <History />
          {t("open")}
        </Button>
      }
      title={t("title")}
      description={t("description")}
      confirmLabel={t("confirm")}
      action={resendEventsAction}
      values={{ id }}
      onSuccess={({ count }) => toast(t("done", { count }))}
    >
      <TextField name="since" type="datetime-local" label={t("since")} defaultValue={defaultSince} />
      <CheckboxField name="onlyUndelivered" label={t("onlyUndelivered")} defaultChecked />
    </ConfirmDialog>
  );
}
