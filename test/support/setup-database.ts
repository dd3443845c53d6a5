import { afterAll, inject } from "vitest";
import { closeDatabase } from "@/lib/platform/database";
import { createDatabase } from "./cluster";

process.env.DATABASE_URL = await createDatabase(inject("clusterUrl"));
afterAll(() => closeDatabase());
