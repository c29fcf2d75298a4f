// Hands of cards: the fewest plays, arrangements, moves, odds and endgames. Results are the command's JSON.

import { CutworkError, type Limits } from "./errors.js";
import { lazily, type Native, withBigInts } from "./native.js";
import load from "./wasm/hands.js";

export { CutworkError, type Limits };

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
export interface Split {
  count: number;
  cost: number;
  plays: Play[];
}
export interface Arrangement {
  count: number;
  score: number;
  bombs: number;
  plays: Play[];
}
export interface Check {
  legal: boolean;
  kinds?: string[];
  reason?: string;
  last_only?: boolean;
  beats?: boolean;
}
export interface Solution {
  /** For the side to move. */
  wins: boolean;
  moves: Play[];
  line?: (Play & { seat: number })[];
}
export interface Odds {
  /** False if `deals` is a number of samples. The intervals then have 95% confidence. */
  exact: boolean;
  deals: bigint;
  plays?: Record<number, bigint>;
  holding?: bigint;
  seed?: bigint;
  intervals?: Record<number, [number, number]>;
  interval?: [number, number];
}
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

export interface GameOptions {
  level?: string | number;
  notation?: "default" | "rlcard" | "douzero" | "danzero" | "bsw";
}
export interface CostOptions extends Limits {
  costs?: Record<string, number>;
  keepBombs?: boolean;
}
export interface BeatOptions {
  /** The play on the table. */
  beat?: Cards;
  /** "KIND" or "KIND:RANK", where `beat` has several readings. */
  beatAs?: string;
}
export interface ArrangeOptions extends Limits {
  bombWorth?: number;
  lock?: readonly Cards[];
}
export interface SolveOptions extends BeatOptions, Limits {
  turn?: number;
  by?: number;
  passed?: readonly number[];
  /** A letter a seat, such as "ABAB", or "alone". By default the rules say. */
  sides?: string;
  all?: boolean;
  line?: boolean;
}
export interface OddsOptions extends Limits {
  cards?: number;
  without?: Cards;
  holds?: string | readonly string[];
  samples?: number;
  seed?: number | bigint;
}

const loaded = lazily(load);
const unreachableGames = new FinalizationRegistry<() => void>((free) => free());

function text(cards: Cards): string {
  if (typeof cards === "string") return cards;
  // The comma marks a list, in which "4D" is one card.
  if (Array.isArray(cards)) return cards.join(" ") + (cards.length === 1 ? "," : "");
  throw new CutworkError("bad-input", `cards must be text or an array of it, not ${String(cards)}`);
}

function withBeat(options: BeatOptions): object {
  return { ...options, beat: options.beat ? text(options.beat) : undefined };
}

function withLocks(options: ArrangeOptions): object {
  return { ...options, lock: typeof options.lock === "string" ? options.lock : options.lock?.map(text) };
}

export async function builtInGames(): Promise<{ name: string; about: string; rules: string }[]> {
  return (await loaded()).json("_cutwork_games");
}

export class Game {
  declare readonly name: string;
  declare readonly level: string | null;
  declare readonly rules: string;
  declare readonly handSize: number;
  declare readonly copies: number;
  /** The two orders that a row of counts may follow. Only the second serves where suits matter. */
  declare readonly ranks: readonly string[];
  declare readonly cards: readonly string[];
  declare readonly kinds: readonly string[];

  readonly #native: Native;
  readonly #address: number;

  private constructor(native: Native, address: number) {
    this.#native = native;
    this.#address = address;
    const { hand_size, ...info } = native.json<{ hand_size: number }>("_cutwork_game_info", address);
    Object.assign(this, info, { handSize: hand_size });
    unreachableGames.register(this, native.module._cutwork_game_free.bind(null, address));
  }

  static async builtIn(name: string, options: GameOptions = {}): Promise<Game> {
    const native = await loaded();
    return new Game(native, native.call("_cutwork_game_built_in", String(name), options));
  }

  /** From the text of a rules file. */
  static async fromRules(rules: string, options: GameOptions = {}): Promise<Game> {
    const native = await loaded();
    return new Game(native, native.call("_cutwork_game_from_rules", String(rules), options));
  }

  /** The hand's cards, from low to high. */
  parse(hand: Cards): string[] {
    return this.#native.json("_cutwork_parse", this.#address, text(hand));
  }

  /** Random hands from one shuffled deck. */
  deal(options: { seats?: number; cards?: number; seed?: number | bigint } = {}): string[][] {
    return this.#native.json<{ hands: string[][] }>("_cutwork_deal", this.#address, options).hands;
  }

  /** The number of plays in the best split. */
  fewest(hand: Cards, options?: CostOptions): number {
    if (options) return this.#native.call("_cutwork_fewest", this.#address, text(hand), options);
    return this.#native.callOnText("_cutwork_fewest", this.#address, text(hand));
  }

  split(hand: Cards, options: CostOptions = {}): Split {
    return this.#ask("split", hand, options);
  }

  /** The split that a good player would lay out. */
  arrange(hand: Cards, options: ArrangeOptions = {}): Arrangement {
    return this.#ask("arrange", hand, withLocks(options));
  }

  /** The best few arrangements that differ by more than kickers and suits. */
  arrangements(hand: Cards, count: number, options: ArrangeOptions = {}): Arrangement[] {
    return this.#ask<{ options: Arrangement[] }>("arrange", hand, { ...withLocks(options), options: count }).options;
  }

  /** Each legal play, the best first. */
  moves(hand: Cards, options: BeatOptions & CostOptions = {}): Move[] {
    return this.#ask<{ moves: Move[] }>("moves", hand, withBeat(options)).moves;
  }

  /** What the cards are as one play. */
  check(cards: Cards, options: BeatOptions = {}): Check {
    return this.#ask("check", cards, withBeat(options));
  }

  /** Who wins with all cards face up. Takes "HAND / HAND", or an array with a hand for each seat. */
  solve(hands: string | readonly Cards[], options: SolveOptions = {}): Solution {
    return this.#ask("solve", typeof hands === "string" ? hands : hands.map(text).join(" / "), withBeat(options));
  }

  /** The odds over the deals that have the `held` cards. */
  odds(held: Cards = "", options: OddsOptions = {}): Odds {
    const without = options.without ? text(options.without) : undefined;
    const odds = withBigInts<Odds>(this.#ask("odds", held, { ...options, without }), "deals", "holding", "seed");
    if (odds.plays) odds.plays = withBigInts(odds.plays, ...Object.keys(odds.plays));
    return odds;
  }

  /** The fewest plays for each row of `width` counts. The width is the number of `ranks` or of `cards`. */
  fewestBatch(counts: Uint8Array, width: number, options: CostOptions = {}): Uint8Array {
    const rows = rowsOf(counts, width);
    const plays = this.#native.allocate(rows + 1);
    try {
      this.#native.run("_cutwork_fewest_batch", this.#address, counts, width, rows, options, plays);
      return this.#native.module.HEAPU8.slice(plays, plays + rows);
    } finally {
      this.#native.module._free(plays);
    }
  }

  /** The moves of each row. `beat` has the play on the table for each, where a row of zeros is a lead. */
  movesBatch(counts: Uint8Array, width: number, options: CostOptions & { beat?: Uint8Array } = {}): MoveTable {
    const { beat, ...others } = options;
    const rows = rowsOf(counts, width);
    if (beat && rowsOf(beat, width) !== rows) throw new CutworkError("bad-input", "beat needs a row for each hand");
    const table = this.#native.call("_cutwork_moves_batch", this.#address, counts, beat ?? 0, width, rows, others);
    const memory = this.#native.module.HEAPU8.buffer;
    const [count, offsets, cards, kind, rank, left] = new Uint32Array(memory, table, 6);
    const column = (address: number) => new Int32Array(memory, address, count).slice();
    const moves = {
      offsets: Uint32Array.from(new BigInt64Array(memory, offsets, rows + 1), Number),
      cards: new Uint8Array(memory, cards, count * width).slice(),
      kind: column(kind),
      rank: column(rank),
      left: column(left),
    };
    this.#native.module._cutwork_move_table_free(table);
    return moves;
  }

  #ask<Result>(question: string, cards: Cards, options: object): Result {
    return this.#native.json(`_cutwork_${question}`, this.#address, text(cards), options);
  }
}

function rowsOf(counts: Uint8Array, width: number): number {
  if (counts instanceof Uint8Array && Number.isInteger(width) && counts.length % width === 0) {
    return counts.length / width;
  }
  throw new CutworkError("bad-input", `counts must be a Uint8Array of whole rows, each ${width} wide`);
}
