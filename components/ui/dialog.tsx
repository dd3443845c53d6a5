"use client";

import { clsx } from "clsx";
import { X } from "lucide-react";
import { useTranslations } from "next-intl";
import { Dialog as Primitive } from "radix-ui";
import { createContext, type ReactNode, useContext, useRef, useState } from "react";
import { Button, buttonClass } from "./button";

const CloseContext = createContext<(() => void) | null>(null);

/** Closes the dialog or drawer around the caller; null outside one. */
export function useCloseDialog(): (() => void) | null {
  return useContext(CloseContext);
}

export interface DialogProps {
  title: string;
  description?: ReactNode;
  /** The button that opens it. Or control it with `open` and `onOpenChange`. */
  trigger?: ReactNode;
  open?: boolean;
  onOpenChange?(open: boolean): void;
  wide?: boolean;
  children: ReactNode;
}

function Overlay({
  title,
  description,
  trigger,
  open,
  onOpenChange,
  children,
  frame,
  panel,
  closesOutside,
}: DialogProps & { frame: string; panel: string; closesOutside?: boolean }): ReactNode {
  const t = useTranslations("common");
  const [ownOpen, setOwnOpen] = useState(false);
  // Radix gives the focus back only to its own trigger, which a controlled dialog does not have.
  const opener = useRef<Element | null>(null);
  function setOpen(next: boolean): void {
    setOwnOpen(next);
    onOpenChange?.(next);
  }
  return (
    <Primitive.Root open={open ?? ownOpen} onOpenChange={setOpen}>
      {trigger && <Primitive.Trigger asChild>{trigger}</Primitive.Trigger>}
      <Primitive.Portal>
        <Primitive.Overlay
          className={clsx("fixed inset-0 z-50 flex overflow-y-auto bg-scrim motion-safe:animate-appear", frame)}
        >
          <Primitive.Content
            onOpenAutoFocus={() => {
              opener.current = document.activeElement;
            }}
            onCloseAutoFocus={() => opener.current instanceof HTMLElement && opener.current.focus()}
            // A stray click must not throw away what was typed, or a secret that is shown only once.
            onPointerDownOutside={(event) => closesOutside || event.preventDefault()}
            {...(description ? {} : { "aria-describedby": undefined })}
            className={clsx("relative w-full min-w-0 bg-surface p-5 shadow-2xl outline-none", panel)}
          >
            <div className="mb-4 pr-8">
              <Primitive.Title className="wrap-anywhere font-semibold text-base">{title}</Primitive.Title>
              {description && (
                <Primitive.Description asChild>
                  <div className="mt-1 text-muted">{description}</div>
                </Primitive.Description>
              )}
            </div>
            <CloseContext value={() => setOpen(false)}>{children}</CloseContext>
            <Primitive.Close
              aria-label={t("close")}
              className={buttonClass({ variant: "ghost", size: "icon", className: "absolute top-4 right-4" })}
            >
              <X />
            </Primitive.Close>
          </Primitive.Content>
        </Primitive.Overlay>
      </Primitive.Portal>
    </Primitive.Root>
  );
}

export function Dialog(props: DialogProps): ReactNode {
  return (
    <Overlay
      {...props}
      frame="items-start justify-center p-4 sm:pt-[12vh]"
      panel={clsx("rounded-xl border", props.wide ? "max-w-3xl" : "max-w-md")}
    />
  );
}

export function Drawer(props: DialogProps): ReactNode {
  return (
    <Overlay
      {...props}
      closesOutside
      frame="items-start justify-end"
      panel={clsx("min-h-full border-l motion-safe:animate-slide-in", props.wide ? "max-w-3xl" : "max-w-lg")}
    />
  );
}

/** Closes the surrounding dialog. */
export function CloseButton({ children }: { children: ReactNode }): ReactNode {
  const close = useCloseDialog();
  return close && <Button onClick={close}>{children}</Button>;
}
