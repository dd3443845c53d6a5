const registry = globalThis as unknown as Record<symbol, unknown>;

/** One object per process, although Next bundles routes, pages and instrumentation separately. */
export function processWide<T>(name: string, create: () => T): () => T {
  const slot = Symbol.for(`balde.${name}`);
  return () => {
    registry[slot] ??= create();
    return registry[slot] as T;
  };
}
