"use client";

import { clsx } from "clsx";
import { X } from "lucide-react";
import { useTranslations } from "next-intl";
import { Toast } from "radix-ui";
import { createContext, type ReactNode, useCallback, useContext, useRef, useState } from "react";
import { TONES, type Tone } from "./badge";
import { buttonClass } from "./button";

type ShowToast = (message: string, tone?: Tone) => void;

const ToastContext = createContext<ShowToast>(() => {});

export function useToast(): ShowToast {
  return useContext(ToastContext);
}

export function ToastProvider({ children }: { children: ReactNode }): ReactNode {
  const t = useTranslations("common");
  const [toasts, setToasts] = useState<{ id: number; message: string; tone: Tone }[]>([]);
  const lastId = useRef(0);
  const show = useCallback<ShowToast>((message, tone = "ok") => {
    const id = ++lastId.current;
    setToasts((shown) => [...shown.slice(-2), { id, message, tone }]);
  }, []);
  return (
    <Toast.Provider label={t("notification")}>
      <ToastContext value={show}>{children}</ToastContext>
      {toasts.map(({ id, message, tone }) => {
        const { Icon, text } = TONES[tone];
        return (
          <Toast.Root
            key={id}
            onOpenChange={() => setToasts((shown) => shown.filter((toast) => toast.id !== id))}
            className="flex items-center gap-2.5 rounded-lg border bg-surface py-2 pr-2 pl-3 shadow-lg motion-safe:animate-slide-in"
          >
            <Icon className={clsx("size-4 shrink-0", text)} />
            <Toast.Description className="wrap-anywhere flex-1">{message}</Toast.Description>
            <Toast.Close aria-label={t("close")} className={buttonClass({ variant: "ghost", size: "icon" })}>
              <X />
            </Toast.Close>
          </Toast.Root>
        );
      })}
      <Toast.Viewport
        label={`${t("notification")} ({hotkey})`}
        className="fixed right-4 bottom-4 z-60 flex w-88 max-w-[calc(100vw-2rem)] flex-col gap-2 print:hidden"
      />
    </Toast.Provider>
  );
}
