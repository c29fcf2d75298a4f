// Plays an endgame in which the user has seat 1, and the solver all the others.

import type { Game, Play } from "../src/hands.js";

export interface Ending {
  hands: string[][];
  history: (Play & { seat: number })[];
  /** The play to beat. */
  table?: Play;
  /** The seat that has gone out, if the game is over. */
  winner?: number;
  /** Whether that seat is the user's, or a partner's. */
  won: boolean;
  /** A move that wins for the user, if there is one. */
  hint?: Play;
  mayPass: boolean;
  /** If the user's last choice was not a legal play, and so was not made. */
  refused?: boolean;
}

const PASS: Play = { kind: "pass", cards: [] };

class Position {
  readonly history: Ending["history"] = [];
  turn = 1;
  table?: Play & { by: number; reading: string };
  private passed: number[] = [];
  private readonly passLasts: boolean;
  private readonly mustBeat: boolean;
  /** The kind and size of the play that a seat may make after it has passed, if there is one. */
  private readonly chop?: string[];
  /** A letter a seat. Where each plays alone, the solver's seats join against the user. */
  readonly sides: string;

  constructor(
    private readonly game: Game,
    readonly hands: string[][],
  ) {
    this.passLasts = /^pass-lasts = "trick"/m.test(game.rules);
    this.mustBeat = /^must-beat = true/m.test(game.rules);
    this.chop = /^kind = "(.+)"\ncards = (\d+)\n.*\nafter-pass = true/m.exec(game.rules)?.slice(1);
    const letters = /^sides = "([A-Z]+)"/m.exec(game.rules)?.[1];
    this.sides = letters?.length === hands.length ? letters : "A".padEnd(hands.length, "B");
  }

  get winner(): number | undefined {
    return this.hands.findIndex((hand) => hand.length === 0) + 1 || undefined;
  }

  get mayPass(): boolean {
    return !!this.table && !(this.mustBeat && this.moves(this.hands[this.turn - 1]).length > 0);
  }

  private get toBeat(): { beat?: string[]; beatAs?: string } {
    return { beat: this.table?.cards, beatAs: this.table?.reading };
  }

  solve(line: boolean): ReturnType<Game["solve"]> {
    const passed = this.passLasts ? this.passed : [];
    const { turn, sides } = this;
    return this.game.solve(this.hands, { ...this.toBeat, turn, sides, by: this.table?.by, passed, line });
  }

  /** The moves that the seat to move may make with some of these cards. */
  private moves(cards: string[]): ReturnType<Game["moves"]> {
    const isChop = ({ kind, cards }: Play) => kind === this.chop?.[0] && cards.length === +this.chop[1];
    return this.game.moves(cards, this.toBeat).filter((move) => !this.passed.includes(this.turn) || isChop(move));
  }

  /** The ways to play exactly these cards now. */
  readings(cards: string[]): ReturnType<Game["moves"]> {
    const hand = this.hands[this.turn - 1];
    const rest = without(hand, cards);
    if (rest.length + cards.length !== hand.length) return [];
    if (rest.length > 0 && this.game.check(cards).last_only) return [];
    return this.moves(cards).filter((move) => move.cards.length === cards.length);
  }

  make(play: Play): void {
    if (play.cards.length === 0) {
      this.passed.push(this.turn);
    } else {
      const sameKind = this.readings(play.cards).filter((move) => move.kind === play.kind);
      const { rank } = sameKind.find((move) => readAlike(move, play)) ?? sameKind[0];
      this.table = { ...play, by: this.turn, reading: `${play.kind}:${rank}` };
      this.hands[this.turn - 1] = without(this.hands[this.turn - 1], play.cards);
      this.passed = this.passLasts ? this.passed.filter((seat) => seat !== this.turn) : [];
    }
    this.history.push({ ...play, seat: this.turn });
    do this.turn = (this.turn % this.hands.length) + 1;
    while (this.passed.includes(this.turn) && this.moves(this.hands[this.turn - 1]).length === 0);
    if (this.turn === this.table?.by) [this.table, this.passed] = [undefined, []];
  }
}

function readAlike(one: Play, other: Play): boolean {
  const wilds = ({ wilds = [] }: Play) => wilds.map((wild) => wild.as).sort().join();
  return one.kind === other.kind && wilds(one) === wilds(other);
}

function without(hand: string[], cards: string[]): string[] {
  const rest = [...hand];
  for (const card of cards) if (rest.includes(card)) rest.splice(rest.indexOf(card), 1);
  return rest;
}

/** Replays the user's choices. Each is some cards with spaces between them, or "pass". */
export function play(game: Game, seats: string, choices: string[]): Ending {
  let hint: Play | undefined = game.solve(seats).moves[0]; // This also checks the hands.
  const position = new Position(game, seats.split("/").map((hand) => game.parse(hand)));
  let refused = false;
  for (const choice of choices) {
    if (position.winner) break;
    const options = choice === "pass" ? (position.mayPass ? [PASS] : []) : position.readings(choice.split(" "));
    refused = options.length === 0;
    if (refused) break;
    // Where the cards have several readings, the hint's comes first.
    position.make(options.find((move) => hint && readAlike(move, hint)) ?? options[0]);
    while (!position.winner && position.turn !== 1) position.make(position.solve(true).line![0]);
    hint = position.winner ? undefined : position.solve(false).moves[0];
  }
  const { hands, history, table, winner, sides } = position;
  const won = !!winner && sides[winner - 1] === sides[0];
  return { hands, history, table, winner, won, hint, mayPass: !winner && position.mayPass, refused };
}
