import { environmentWithoutSettings, TEST_SETTINGS } from "./settings";

const kept = environmentWithoutSettings();
for (const name of Object.keys(process.env)) if (!(name in kept)) delete process.env[name];
// Unit tests can read the settings, but have no database behind this address.
Object.assign(process.env, TEST_SETTINGS, { DATABASE_URL: "postgresql://localhost/none?host=/nonexistent" });
