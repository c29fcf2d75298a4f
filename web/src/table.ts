// Whole deals, one at a time or many in step. Seats are numbered from 1, and seat 1 leads first.

import { type Cards, type Move, type MoveTable, type Play, takeMoveTable, textOfMove, type ToldMove } from "./cards.js";
import { CutworkError } from "./errors.js";
import { Handle, whole } from "./handle.js";
import type { Game } from "./hands.js";
import type { Native } from "./native.js";
import { type Advice, type AdviseOptions, playerOf } from "./player.js";

export interface Turn extends Play {
  seat: number;
  /** A pass has the kind "pass", no cards and no rank. */
  rank?: string;
}
export interface TableOptions {
  seed?: number | bigint;
  /** "HAND / HAND / ...", or an array with a hand for each seat. */
  hands?: string | readonly Cards[];
  /** Goes with `hands`: the cards of seat 1 that all have seen. */
  shown?: Cards;
}

interface TableInfo {
  turn: number;
  over: boolean;
  scores: number[];
  hands: string[][];
  shown: string[];
  history: Turn[];
  to_beat?: Turn;
}

// Finalisers run only between tasks, so a loop that deals table after table would fill the module's memory. Instead
// the latest tables keep their addresses here, and any other is played again from its deal if it is needed.
const resident = new Map<Table, number>();
const MOST_RESIDENT = 1024;

/** One deal, and its referee. `Game.table` makes one. */
export class Table {
  readonly #game: Game;
  readonly #deal: object;
  /** It is replaced, never changed. */
  #moves: readonly string[];
  #lastInfo?: TableInfo;

  /** @internal */
  constructor(game: Game, deal: object, moves: readonly string[] = []) {
    this.#game = game;
    this.#deal = deal;
    this.#moves = moves;
    this.#address(); // A bad deal is refused at once.
  }

  get seats(): number {
    return this.#info().hands.length;
  }

  /** The seat to move or, once the deal is over, the one that moved last. */
  get turn(): number {
    return this.#info().turn;
  }

  get over(): boolean {
    return this.#info().over;
  }

  /** From seat 1 on. They are all 0 until the deal is over. */
  get scores(): readonly number[] {
    return this.#info().scores;
  }

  /** The cards of seat 1 that all have seen, as they were dealt. */
  get shown(): readonly string[] {
    return this.#info().shown;
  }

  get history(): readonly Turn[] {
    return this.#info().history;
  }

  /** The play on the table, unless the seat to move leads. */
  get toBeat(): Turn | undefined {
    return this.#info().to_beat;
  }

  hand(seat = this.turn): string[] {
    return [...this.#info().hands[this.#seat(seat) - 1]];
  }

  /** The cards that are neither played nor the seat's own: a card counter. */
  unseen(seat = this.turn): string[] {
    return this.#ask("unseen", this.#seat(seat));
  }

  /** The seats on this one's side, itself included. */
  side(seat = this.turn): number[] {
    return this.#ask("side", this.#seat(seat));
  }

  /** The legal moves. A pass, where it is legal, is the last, and has no cards and no rank. */
  moves(): (Omit<Move, "rank"> & { rank?: string })[] {
    return this.#ask<{ moves: Move[] }>("moves").moves;
  }

  /** An illegal move throws an error that says why, and changes nothing. */
  play(move: ToldMove): void {
    const told = textOfMove(move);
    this.#game.native.run("_cutwork_table_play", this.#address(), told);
    [this.#moves, this.#lastInfo] = [[...this.#moves, told], undefined];
  }

  undo(): void {
    this.#game.native.run("_cutwork_table_undo", this.#address());
    [this.#moves, this.#lastInfo] = [this.#moves.slice(0, -1), undefined];
  }

  /** A table in the same state, which goes on by itself. */
  copy(): Table {
    return new Table(this.#game, this.#deal, this.#moves);
  }

  /** `Game.advise` for the seat that is to move at the time of the call, from just what that seat knows. */
  async advise({ player, ...options }: AdviseOptions = {}): Promise<Advice[]> {
    const moves = this.#moves;
    const adviser = await playerOf(this.#game, player);
    const asked = moves === this.#moves ? this : new Table(this.#game, this.#deal, moves);
    return asked.#ask<{ moves: Advice[] }>("advise", adviser.address, options).moves;
  }

  #seat(seat: number): number {
    return whole(seat, "a seat", 1, this.seats);
  }

  #info(): TableInfo {
    return (this.#lastInfo ??= this.#ask<TableInfo>("info"));
  }

  #ask<Result>(question: string, ...values: (number | object)[]): Result {
    return this.#game.native.json(`_cutwork_table_${question}`, this.#address(), ...values);
  }

  #address(): number {
    if (resident.has(this)) return resident.get(this)!;
    const { native } = this.#game;
    if (resident.size === MOST_RESIDENT) {
      const [[oldest, address]] = resident;
      native.module._cutwork_table_free(address);
      resident.delete(oldest);
    }
    const address = native.call("_cutwork_table_new", this.#game.address, this.#deal);
    for (const move of this.#moves) native.run("_cutwork_table_play", address, move);
    resident.set(this, address);
    return address;
  }
}

/** Many tables that move in step. One whose deal ends is dealt again. `Game.tables` makes them. */
export class Tables extends Handle {
  readonly size: number;
  /** The lengths of a row of scores, of a move's counts and of an observation. */
  readonly seats: number;
  readonly width: number;
  readonly observationSize: number;

  /** @internal */
  constructor(native: Native, address: number, size: number) {
    super(native, address, "_cutwork_tables_free");
    this.size = size;
    this.seats = native.module._cutwork_tables_seats(address);
    this.width = native.module._cutwork_tables_width(address);
    this.observationSize = native.module._cutwork_tables_observation_size(address);
  }

  /** As `Game.movesBatch`. A pass is a row of zeros, of kind and rank -1. */
  moves(): MoveTable {
    return takeMoveTable(this.native, this.native.call("_cutwork_tables_moves", this.address), this.size, this.width);
  }

  /** A row for each table, of just what its seat to move may know. */
  observe(): Uint8Array {
    const { native, address } = this;
    return native.filled(this.size * this.observationSize, (rows) => native.run("_cutwork_tables_observe", address, rows, 0));
  }

  /** The seat to move at each table. */
  turns(): Int32Array {
    const { native, address } = this;
    return new Int32Array(native.filled(4 * this.size, (turns) => native.run("_cutwork_tables_observe", address, 0, turns)).buffer);
  }

  /**
   * Makes the move `choices[i]` among table i's own. Where that ends the deal, `done[i]` is 1 and row i of `scores`
   * has the result. Elsewhere both are zeros.
   */
  step(choices: ArrayLike<number>): { scores: Int32Array; done: Uint8Array } {
    if (choices?.length !== this.size) throw new CutworkError("bad-input", `give a choice for each of ${this.size} tables`);
    const indices = BigInt64Array.from(choices, (choice) => BigInt(whole(choice, "a choice")));
    const scoreBytes = 4 * this.size * this.seats;
    const bytes = this.native.filled(scoreBytes + this.size, (at) =>
      this.native.run("_cutwork_tables_step", this.address, new Uint8Array(indices.buffer), at, at + scoreBytes),
    );
    return { scores: new Int32Array(bytes.buffer.slice(0, scoreBytes)), done: bytes.slice(scoreBytes) };
  }
}
