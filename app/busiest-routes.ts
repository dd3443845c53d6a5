import { shortCutTo } from "@/lib/http/short-cut";
import type { ShortCut } from "@/lib/http/short-cut-slot";
import { POST as cashOut } from "./api/pix/cash-out/route";
import { GET as lookUpKey } from "./v1/accounts/[accountId]/pix/key/[...pixKey]/route";
import { POST as payLater } from "./v1/accounts/[accountId]/pix/out/async/route";
import { POST as pay } from "./v1/accounts/[accountId]/pix/out/route";
import { GET as getUsage } from "./v1/accounts/[accountId]/pix/usage/route";

export const busiestRoutes: ShortCut = shortCutTo({ GET: [lookUpKey, getUsage], POST: [payLater, pay, cashOut] });
