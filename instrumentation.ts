export async function register(): Promise<void> {
  if (process.env.NEXT_RUNTIME === "nodejs") {
    // In development every request goes through Next, which reloads the routes.
    if (process.env.NODE_ENV === "production") {
      const { shortCutSlot } = await import("@/lib/http/short-cut-slot");
      shortCutSlot().shortCut = (await import("@/app/busiest-routes")).busiestRoutes;
    }
    const { startBackgroundWork } = await import("@/lib/background");
    await startBackgroundWork();
  }
}
