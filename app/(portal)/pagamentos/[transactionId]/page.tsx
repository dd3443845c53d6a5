import type { ReactNode } from "react";
import {
  DetailsCard,
  PartsCard,
  PaymentCause,
  PaymentHeading,
  ResendCard,
  TimelineCard,
} from "@/components/payments/payment-cards";
import { AutoRefresh } from "@/components/ui/live";
import { currentActor, orNotFound } from "@/lib/auth/current";
import { getPaymentDetails } from "@/lib/payments/read";
import { accountNames } from "@/lib/usage/account-names";

export default async function PaymentPage({
  params,
}: {
  params: Promise<{ transactionId: string }>;
}): Promise<ReactNode> {
  const actor = await currentActor("integrator");
  const payment = await orNotFound(
    getPaymentDetails(actor, { tenantId: actor.tenantId }, (await params).transactionId),
  );
  const names = await accountNames([payment]);
  return (
    <>
      {payment.status === "PENDING" && <AutoRefresh seconds={2} />}
      <PaymentHeading payment={payment} />
      <PaymentCause payment={payment} />
      <div className="grid items-start gap-5 lg:grid-cols-[4fr_5fr]">
        <div className="min-w-0 space-y-5">
          <ResendCard payment={payment} />
          <TimelineCard payment={payment} />
        </div>
        <DetailsCard payment={payment} accountName={names[payment.accountId]} />
      </div>
      <PartsCard payment={payment} />
    </>
  );
}
