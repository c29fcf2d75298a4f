// The sheets that questions are asked of. Vertices are named by text, as the command names them.

import { CutworkError, type Limits } from "./errors.js";
import { lazily } from "./native.js";
import load from "./wasm/pieces.js";

export type LatticeName = "square" | "king" | "hex" | "triangle";
export interface GridOptions {
  lattice?: LatticeName;
  wrap?: "cylinder" | "torus";
}

/** Plain data, so it can be posted to a worker. Make one with `grid`, `board`, `graph` or `lattice`. */
export interface Sheet {
  /** In the order that an array of weights and an assignment follow. */
  readonly vertices: readonly string[];
  /** @internal */
  readonly json: string;
}

/** Text keeps every digit of a long decimal. */
export type Amount = number | bigint | string;
/** One for each vertex in turn, or by name. */
export type Weights = readonly Amount[] | Readonly<Record<string, Amount>>;
/** With both ends; null leaves one open. */
export type Range = readonly [Amount | null, Amount | null];

export interface Watching extends Limits {
  /** Is told what is no error, such as that a count will take years. By default it goes to `console.warn`. */
  onNotice?: (text: string) => void;
}

const MOST_CELLS = 1_000_000;
const loaded = lazily(load);

/** Cells are named from "1", row by row. */
export function grid(rows: number, columns: number, options: GridOptions = {}): Sheet {
  if (![rows, columns].every((side) => Number.isInteger(side) && side > 0) || rows * columns > MOST_CELLS) {
    throw new CutworkError("bad-input", `a grid needs two whole sides from 1, and at most ${MOST_CELLS} cells`);
  }
  const vertices = Array.from({ length: rows * columns }, (_, place) => String(place + 1));
  return { vertices, json: JSON.stringify({ ...options, rows, columns }) };
}

/** A grid with holes, from lines in which "#" is a cell and "." a hole. Cells keep the grid's names. */
export function board(lines: readonly string[], options: GridOptions = {}): Sheet {
  const cells = lines.join("");
  if (!/^[#.]*$/.test(cells) || !cells.includes("#") || lines.some((line) => line.length !== lines[0].length)) {
    throw new CutworkError("bad-input", 'a board is lines of "#" and "." of one length, with at least one "#"');
  }
  const places = [...cells].flatMap((cell, place) => (cell === "#" ? [place] : []));
  const json = JSON.stringify({ ...options, rows: lines.length, columns: lines[0].length, places });
  return { vertices: places.map((place) => String(place + 1)), json };
}

function nameOf(vertex: unknown): string {
  if (typeof vertex === "string" || (typeof vertex === "number" && !Number.isNaN(vertex))) return String(vertex);
  throw new CutworkError("bad-input", "an edge is a pair of vertices, each named by text or a number");
}

/** Whole numbers rise, since whoever numbers the vertices expects an array to follow those numbers. */
function inNaturalOrder(names: string[]): string[] {
  if (!names.every((name) => /^(0|-?[1-9][0-9]*)$/.test(name))) return names;
  return names.sort((a, b) => (BigInt(a) < BigInt(b) ? -1 : 1));
}

/**
 * `vertices` is a number n, for the vertices 0 to n - 1, or it gives their order and any that have no edge. Without
 * it, whole numbers rise and other names come as the edges first give them. Loops and repeats are dropped, and so is
 * direction, except where a question is `directed`.
 */
export function graph(
  edges: Iterable<readonly [string | number, string | number]>,
  vertices: number | Iterable<string | number> = [],
): Sheet {
  const isCount = typeof vertices === "number";
  if (isCount && !(Number.isInteger(vertices) && vertices >= 0 && vertices <= MOST_CELLS)) {
    throw new CutworkError("bad-input", `the number of vertices must be whole, from 0 to ${MOST_CELLS}`);
  }
  const given = new Set(isCount ? Array.from({ length: vertices }, (_, n) => String(n)) : Array.from(vertices, nameOf));
  const mentions = [...edges].flatMap((edge) => {
    // A longer row may be one of an adjacency matrix.
    if (typeof edge !== "object" || edge?.length !== 2) {
      throw new CutworkError("bad-input", "an edge is a pair of vertices, such as [1, 2]");
    }
    return Array.from(edge, nameOf);
  });
  const others = [...new Set(mentions)].filter((name) => !given.has(name));
  if (isCount && others.length > 0) {
    throw new CutworkError("bad-input", `${JSON.stringify(others[0])} is not one of the ${vertices} vertices from 0`);
  }
  const names = [...given, ...inNaturalOrder(others)];
  const places = new Map(names.map((name, place) => [name, place]));
  return { vertices: names, json: JSON.stringify({ vertices: names, ends: mentions.map((name) => places.get(name)) }) };
}

/** An unbounded lattice, whose polyominoes or their kin `count` counts. */
export function lattice(name: LatticeName | "cube"): Sheet {
  return { vertices: [], json: JSON.stringify({ lattice: name }) };
}

function inOrder(sheet: Sheet, weights: Weights | undefined): readonly Amount[] | undefined {
  if (weights === undefined || Array.isArray(weights)) return weights;
  const byName = new Map(Object.entries(weights));
  const values = sheet.vertices.map((vertex) => {
    const value = byName.get(vertex);
    if (value === undefined) throw new CutworkError("bad-input", `vertex "${vertex}" has no weight or cost`);
    byName.delete(vertex);
    return value;
  });
  for (const name of byName.keys()) throw new CutworkError("bad-input", `"${name}" is not a vertex of the sheet`);
  return values;
}

/** @internal */
export async function ask<Row>(
  question: string,
  sheet: Sheet,
  options: Watching & { weights?: Weights; costs?: Weights },
  more: object,
): Promise<Row[]> {
  if (typeof sheet?.json !== "string") {
    throw new CutworkError("bad-input", "a sheet comes from grid(), board(), graph() or lattice()");
  }
  const { onNotice = console.warn, weights, costs, ...others } = options;
  const native = await loaded();
  // An exception must not pass through the module, so a failing handler is only reported.
  native.module.onNotice = (text) => {
    try {
      onNotice(text);
    } catch (error) {
      console.error(error);
    }
  };
  const amounts = { weights: inOrder(sheet, weights), costs: inOrder(sheet, costs) };
  return native.json("_cutwork_ask", question, { ...others, ...more, ...amounts, sheet: sheet.json });
}
