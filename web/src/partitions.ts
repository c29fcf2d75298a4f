// The ways to cut all of a sheet into connected parts. `parts` may be undefined, for any number.

import { withBigInts } from "./native.js";
import { type Amount, ask, type Range, type Sheet, type Watching, type Weights } from "./sheets.js";

export { CutworkError } from "./errors.js";

export interface Options extends Watching {
  weights?: Weights;
  bounds?: Range;
  /** How far a part may be from an equal share: 0.005 is half a percent. */
  tolerance?: Amount;
  mostCuts?: number;
}
export interface TreeOptions extends Options {
  /** Weighs each partition by the product of its parts' numbers of spanning trees. */
  spanningTrees?: boolean;
}

export interface Partition {
  /** Each vertex's part, numbered from 1, in the order of the sheet's `vertices`. */
  assignment: number[];
  cuts: number;
  weights: number[];
  /** Only from `best`. It is false in an error's `best`, and then no partition has fewer cuts than `bound`. */
  optimal?: boolean;
  bound?: number;
}
export interface CutCount {
  cuts: number;
  count: bigint;
  trees?: bigint;
}

export async function count(sheet: Sheet, parts?: number, options: Options = {}): Promise<bigint> {
  const [row] = await ask<{ count: string }>("count partitions", sheet, options, { parts });
  return BigInt(row.count);
}

export async function countByCuts(sheet: Sheet, parts?: number, options: TreeOptions = {}): Promise<CutCount[]> {
  const rows = await ask<object>("count partitions by cuts", sheet, options, { parts });
  return rows.map((row) => withBigInts(row, "count", "trees"));
}

export function list(sheet: Sheet, parts?: number, options: Options & { limit?: number } = {}): Promise<Partition[]> {
  return ask("list partitions", sheet, options, { parts });
}

/** `n` independent partitions, exactly uniform or exactly by spanning trees. */
export function sample(
  sheet: Sheet,
  parts?: number,
  options: TreeOptions & { n?: number; seed?: number | bigint } = {},
): Promise<Partition[]> {
  return ask("sample partitions", sheet, options, { parts });
}

/** A partition with the fewest cut edges, or undefined if there is no partition. */
export async function best(sheet: Sheet, parts?: number, options: Options = {}): Promise<Partition | undefined> {
  return (await ask<Partition>("best partition", sheet, options, { parts }))[0];
}
