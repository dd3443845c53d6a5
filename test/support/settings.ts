/** The settings of every test, in this process and in the instances that it starts. */
export const TEST_SETTINGS = {
  BALDE_SECRET: "a-secret-for-tests-that-is-long-enough-0123456789",
  BALDE_OPERATOR_TOKEN: "an-operator-token-for-tests-0123456789",
  BALDE_TEST_CLOCK: "1",
  BALDE_LOG_LEVEL: "warn",
};

/** The environment less Balde's settings, so that a developer's own database or provider never reaches a test. */
export function environmentWithoutSettings() {
  const isSetting = (name: string) => /^(BALDE_.*|DATABASE_URL|PORT|NEXTAUTH_.*)$/.test(name);
  return Object.fromEntries(Object.entries(process.env).filter(([name]) => !isSetting(name)));
}

/** Gives this process the tests' settings and these, and no others. */
export function replaceSettings(settings: Record<string, string>) {
  const kept = environmentWithoutSettings();
  for (const name of Object.keys(process.env)) if (!(name in kept)) delete process.env[name];
  Object.assign(process.env, TEST_SETTINGS, settings);
}
