// Hands of cards: the fewest plays, arrangements, moves, odds, endgames and whole deals. Results are the command's
// JSON.

import { type Cards, type Move, type MoveTable, type Play, takeMoveTable, text, textOfHands, textOfMove } from "./cards.js";
import { CutworkError, type Limits } from "./errors.js";
import { Handle, loaded, whole } from "./handle.js";
import { type Native, withBigInts } from "./native.js";
import type { Advice, AdviseOptions, Contestant, Known, Match, MatchOptions } from "./player.js";
import { Player, playerOf } from "./player.js";
import { Table, type TableOptions, Tables } from "./table.js";

export type { ToldMove } from "./cards.js";
export type { Turn } from "./table.js";
export type { Advice, AdviseOptions, Cards, Contestant, Known, Limits, Match, MatchOptions, Move, MoveTable, Play };
export type { Table, TableOptions, Tables };
export { CutworkError, Player };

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
  /** The seat to move, if there were moves in `after`. */
  turn?: number;
  /** For the side to move. */
  wins: boolean;
  moves: Play[];
  /** The quickest win against the longest defence. */
  line?: (Play & { seat: number })[];
  /** True if the line's effort ran out, so that a quicker win or a longer defence may exist. */
  approximate_line?: boolean;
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
  /** Moves to make first, as an array or as "3 / 4 / pass". */
  after?: Known["history"];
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

function withBeat(options: BeatOptions): object {
  return { ...options, beat: options.beat ? text(options.beat) : undefined };
}

function textOfMoves(moves: Known["history"]): unknown {
  return Array.isArray(moves) ? moves.map(textOfMove) : moves;
}

function withLocks(options: ArrangeOptions): object {
  return { ...options, lock: typeof options.lock === "string" ? options.lock : options.lock?.map(text) };
}

export async function builtInGames(): Promise<{ name: string; about: string; rules: string }[]> {
  return (await loaded()).json("_cutwork_games");
}

export class Game extends Handle {
  declare readonly name: string;
  declare readonly level: string | null;
  declare readonly rules: string;
  declare readonly handSize: number;
  declare readonly copies: number;
  /** The two orders that a row of counts may follow. Only the second serves where suits matter. */
  declare readonly ranks: readonly string[];
  declare readonly cards: readonly string[];
  declare readonly kinds: readonly string[];

  private constructor(native: Native, address: number) {
    super(native, address, "_cutwork_game_free");
    const { hand_size, ...info } = native.json<{ hand_size: number }>("_cutwork_game_info", address);
    Object.assign(this, info, { handSize: hand_size });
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
    return this.native.json("_cutwork_parse", this.address, text(hand));
  }

  /** Random hands from one shuffled deck. */
  deal(options: { seats?: number; cards?: number; seed?: number | bigint } = {}): string[][] {
    return this.native.json<{ hands: string[][] }>("_cutwork_deal", this.address, options).hands;
  }

  /** The number of plays in the best split. */
  fewest(hand: Cards, options?: CostOptions): number {
    if (options) return this.native.call("_cutwork_fewest", this.address, text(hand), options);
    return this.native.callOnText("_cutwork_fewest", this.address, text(hand));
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
    return this.#ask("solve", textOfHands(hands), { ...withBeat(options), after: textOfMoves(options.after) });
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
    return this.native.filled(rows, (plays) =>
      this.native.run("_cutwork_fewest_batch", this.address, counts, width, rows, options, plays),
    );
  }

  /** The moves of each row. `beat` has the play on the table for each, where a row of zeros is a lead. */
  movesBatch(counts: Uint8Array, width: number, options: CostOptions & { beat?: Uint8Array } = {}): MoveTable {
    const { beat, ...others } = options;
    const rows = rowsOf(counts, width);
    if (beat && rowsOf(beat, width) !== rows) throw new CutworkError("bad-input", "beat needs a row for each hand");
    const table = this.native.call("_cutwork_moves_batch", this.address, counts, beat ?? 0, width, rows, others);
    return takeMoveTable(this.native, table, rows, width);
  }

  /** A whole deal: a random one, or that of `hands`. */
  table({ hands, shown, ...options }: TableOptions = {}): Table {
    const seed = options.seed ?? (hands === undefined ? Math.floor(2 ** 53 * Math.random()) : undefined);
    return new Table(this, { ...options, seed, hands: hands && textOfHands(hands), shown: shown && text(shown) });
  }

  /** Many random deals that move in step, for training. */
  tables(count: number, options: { seed?: number | bigint } & Limits = {}): Tables {
    const address = this.native.call("_cutwork_tables_new", this.address, whole(count, "the count"), options);
    return new Tables(this.native, address, count);
  }

  /** Every legal move of the seat that is to move after the history and now holds `hand`, the best first. */
  async advise(hand: Cards, { history, shown, player, ...options }: AdviseOptions & Known = {}): Promise<Advice[]> {
    const question = [text(hand), { ...options, history: textOfMoves(history), shown: shown && text(shown) }];
    const adviser = await playerOf(this, player);
    return this.native.json<{ moves: Advice[] }>("_cutwork_advise", this.address, adviser.address, ...question).moves;
  }

  /** The estimated chance of winning as seat 1, over the cards still to come. */
  async strength(hand: Cards, { player, ...options }: { player?: Player } & Limits = {}): Promise<number> {
    const cards = text(hand);
    const judge = await playerOf(this, player);
    return this.native.json<{ win: number }>("_cutwork_strength", this.address, judge.address, cards, options).win;
  }

  /** Plays each deal once for each side, with `first` on that side and `second` in all other seats. */
  async match(first: Contestant, second: Contestant, options: MatchOptions = {}): Promise<Match> {
    const enter = async (contestant: Contestant) =>
      contestant === "built-in" ? playerOf(this) : typeof contestant === "string" ? undefined : playerOf(this, contestant);
    const [one, other] = await Promise.all([enter(first), enter(second)]);
    const methods = { ...options, first: one ? undefined : first, second: other ? undefined : second };
    return this.native.json("_cutwork_match", this.address, one?.address ?? 0, other?.address ?? 0, methods);
  }

  #ask<Result>(question: string, cards: Cards, options: object): Result {
    return this.native.json(`_cutwork_${question}`, this.address, text(cards), options);
  }
}

function rowsOf(counts: Uint8Array, width: number): number {
  if (counts instanceof Uint8Array && Number.isInteger(width) && counts.length % width === 0) {
    return counts.length / width;
  }
  throw new CutworkError("bad-input", `counts must be a Uint8Array of whole rows, each ${width} wide`);
}
