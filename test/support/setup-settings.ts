import { replaceSettings } from "./settings";

// Unit tests can read the settings, but have no database behind this address.
replaceSettings({ DATABASE_URL: "postgresql://localhost/none?host=/nonexistent" });
