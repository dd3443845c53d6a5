"use server";

import { action } from "@/lib/auth/action";
import { backtest } from "@/lib/backtest/backtest";
import { proposalSchema } from "@/lib/backtest/schemas";

export const runBacktest = action("viewer", proposalSchema, backtest);
