// Cards and moves, and how they cross into the module for hands and back.

import { CutworkError } from "./errors.js";
import type { Native } from "./native.js";

/** Such as "33344456BR", "2h 3c Ts" or ["2h", "3c"]. */
export type Cards = string | readonly string[];

export interface Play {
  kind: string;
  cards: string[];
  wilds?: { card: string; as: string; suit?: string }[];
}
export interface Move extends Play {
  rank: string;
  /** The plays in the best split of the other cards. */
  left: number;
  cost_left?: number;
}
/** Cards, "CARDS as KIND:RANK", "pass", or a move that the package gave. */
export type ToldMove = Cards | { cards: Cards; kind?: string; rank?: string };
/** The moves of row i are from `offsets[i]` to before `offsets[i + 1]`. */
export interface MoveTable {
  offsets: Uint32Array;
  /** A row of counts for each move. */
  cards: Uint8Array;
  /** Indices into the game's `kinds` and `ranks`. */
  kind: Int32Array;
  rank: Int32Array;
  left: Int32Array;
}

export function text(cards: Cards): string {
  if (typeof cards === "string") return cards;
  // The comma marks a list, in which "4D" is one card.
  if (Array.isArray(cards)) return cards.join(" ") + (cards.length === 1 ? "," : "");
  throw new CutworkError("bad-input", `cards must be text or an array of it, not ${String(cards)}`);
}

export function textOfHands(hands: string | readonly Cards[]): string {
  return Array.isArray(hands) ? hands.map(text).join(" / ") : text(hands as string);
}

export function textOfMove(move: ToldMove): string {
  if (move === null || typeof move !== "object" || !("cards" in move)) return text(move);
  if (move.cards.length === 0) return "pass";
  return text(move.cards) + (move.kind ? ` as ${move.kind}${move.rank ? `:${move.rank}` : ""}` : "");
}

/** Copies a `cutwork_move_table`, and releases it. */
export function takeMoveTable({ module }: Native, table: number, rows: number, width: number): MoveTable {
  const memory = module.HEAPU8.buffer;
  const [count, offsets, cards, kind, rank, left] = new Uint32Array(memory, table, 6);
  const column = (address: number) => new Int32Array(memory, address, count).slice();
  const moves = {
    offsets: Uint32Array.from(new BigInt64Array(memory, offsets, rows + 1), Number),
    cards: new Uint8Array(memory, cards, count * width).slice(),
    kind: column(kind),
    rank: column(rank),
    left: column(left),
  };
  module._cutwork_move_table_free(table);
  return moves;
}
