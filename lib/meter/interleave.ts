/** The first item of each group, then the second of each, and so on, up to `most` of a group. Order is otherwise kept. */
export function interleave<Item>(items: Item[], groupOf: (item: Item) => unknown, most: number): Item[] {
  const taken = new Map<unknown, number>();
  const rounds: Item[][] = [];
  for (const item of items) {
    const group = groupOf(item);
    const round = taken.get(group) ?? 0;
    if (round === most) continue;
    taken.set(group, round + 1);
    rounds[round] ??= [];
    rounds[round].push(item);
  }
  return rounds.flat();
}
