// The connected pieces of a sheet or graph. Results are the command's JSON, and counts are `BigInt`.

import { withBigInts } from "./native.js";
import { ask, type Range, type Sheet, type Watching, type Weights } from "./sheets.js";

export { CutworkError } from "./errors.js";
export { board, graph, grid, lattice } from "./sheets.js";
export type { Amount, GridOptions, Range, Sheet, Weights } from "./sheets.js";

/** One size, or [least, most] with both ends. Undefined is every size. */
export type Sizes = number | readonly [number, number] | undefined;
export type Symmetry = "fixed" | "one-sided" | "free";

export interface Options extends Watching {
  include?: readonly (string | number)[];
  exclude?: readonly (string | number)[];
  costs?: Weights;
  budget?: Range;
  method?: "auto" | "search" | "sweep";
}
export interface ResidueOptions extends Options {
  /** Gives each count modulo this. */
  modulus?: number | bigint;
}
export interface CountOptions extends ResidueOptions {
  /** On an unbounded lattice, which shapes count as one. */
  symmetry?: Symmetry;
}
export interface ShapeOptions extends Options {
  /** Allows only the pieces of this shape, which is a name or a string of `census`. */
  shape?: string;
  /** Takes each edge of a `graph` as an arc, for a shape such as "bi-fan". */
  directed?: boolean;
}
export interface BestOptions extends Options {
  weights: Weights;
  minimize?: boolean;
}
export interface CensusOptions extends Watching {
  /** On a grid or board, sorts the pieces into polyominoes. */
  symmetry?: Symmetry;
  /** Takes each edge of a `graph` as an arc from its first vertex to its second. */
  directed?: boolean;
  /** How many random graphs to compare with. */
  null?: number;
  samples?: number;
  seed?: number | bigint;
}

export interface Piece {
  vertices: string[];
}
export interface BestPiece extends Piece {
  weight: number;
  /** False only in an error's `best`. Then no piece that was not found is better than `bound`. */
  optimal: boolean;
  bound?: number;
}
export interface VertexOrbits {
  vertex: string;
  /** In ORCA's numbering. */
  orbits: bigint[];
}
export interface EdgeOrbits {
  u: string;
  v: string;
  orbits: bigint[];
}
export interface ShapeCount {
  size: number;
  shape: string;
  graphlet?: string;
  name?: string;
  count: bigint;
  /** Present if the count is an estimate, with its 95% interval. */
  exact?: false;
  low?: bigint;
  high?: bigint;
  mean?: number;
  deviation?: number;
  z?: number | null;
}

function sized(sizes: Sizes): object {
  return { sizes: Array.isArray(sizes) ? sizes.join("..") : sizes?.toString() };
}

/** One count for one size, or with `total`; otherwise a map from size to count. */
export function count(sheet: Sheet, size: number, options?: CountOptions): Promise<bigint>;
export function count(sheet: Sheet, sizes: Sizes, options: CountOptions & { total: true }): Promise<bigint>;
export function count(
  sheet: Sheet,
  sizes?: readonly [number, number],
  options?: CountOptions,
): Promise<Map<number, bigint>>;
export async function count(
  sheet: Sheet,
  sizes?: Sizes,
  options: CountOptions & { total?: boolean } = {},
): Promise<bigint | Map<number, bigint>> {
  const rows = await ask<{ size: number; count: string }>("count", sheet, options, sized(sizes));
  if (options.total || typeof sizes === "number") return BigInt(rows[0].count);
  return new Map(rows.map((row) => [row.size, BigInt(row.count)]));
}

/** For each vertex, how many of the pieces hold it. */
export async function countByVertex(
  sheet: Sheet,
  sizes?: Sizes,
  options: ResidueOptions = {},
): Promise<Map<string, bigint>> {
  const rows = await ask<{ vertex: string; count: string }>("count by vertex", sheet, options, sized(sizes));
  return new Map(rows.map((row) => [row.vertex, BigInt(row.count)]));
}

export function list(sheet: Sheet, sizes?: Sizes, options: ShapeOptions & { limit?: number } = {}): Promise<Piece[]> {
  return ask("list", sheet, options, sized(sizes));
}

/** `n` independent pieces, each exactly uniform. */
export function sample(
  sheet: Sheet,
  sizes?: Sizes,
  options: ShapeOptions & { n?: number; seed?: number | bigint } = {},
): Promise<Piece[]> {
  return ask("sample", sheet, options, sized(sizes));
}

/** The heaviest piece, or undefined if there is no piece. */
export async function best(sheet: Sheet, sizes: Sizes, options: BestOptions): Promise<BestPiece | undefined> {
  return (await top(sheet, sizes, { ...options, n: 1 }))[0];
}

export function top(sheet: Sheet, sizes: Sizes, options: BestOptions & { n: number }): Promise<BestPiece[]> {
  return ask("top", sheet, options, sized(sizes));
}

/** The pieces by shape. */
export async function census(sheet: Sheet, sizes: Sizes, options: CensusOptions = {}): Promise<ShapeCount[]> {
  const rows = await ask<object>("census", sheet, options, sized(sizes));
  return rows.map((row) => withBigInts(row, "count", "low", "high"));
}

/** How often each vertex, or with `edges` each edge, is in each orbit of the graphlets of up to `size` vertices. */
export function orbits(sheet: Sheet, size?: 4 | 5, options?: Watching & { edges?: false }): Promise<VertexOrbits[]>;
export function orbits(sheet: Sheet, size: 4 | 5, options: Watching & { edges: true }): Promise<EdgeOrbits[]>;
export async function orbits(
  sheet: Sheet,
  size: 4 | 5 = 5,
  options: Watching & { edges?: boolean } = {},
): Promise<object[]> {
  const rows = await ask<{ orbits: string[] }>("orbits", sheet, options, { size });
  return rows.map((row) => ({ ...row, orbits: row.orbits.map(BigInt) }));
}
