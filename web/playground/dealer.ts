// Runs a whole deal for the page, and tells it only what the user's seat may know.

import type { Advice, Game, Table, Turn } from "../src/hands.js";

/** Of search, for the opponents and the hints alike. */
const EFFORT = 3;
const PASS: Reading = { kind: "pass", cards: [] };

export interface Deal {
  seed: string;
  /** The user's. */
  seat: number;
  /** Every seat's moves so far. */
  moves: string[];
}

export interface SeatView {
  seat: number;
  isPartner: boolean;
  left: number;
  /** The user's, and everyone's once the deal is over. */
  cards?: string[];
  score?: number;
}

export interface DealView {
  /** The user's first, and then in the order of play. */
  seats: SeatView[];
  /** The seat to move, unless the deal is over. */
  turn?: number;
  history: readonly Turn[];
  toBeat?: Turn;
  shown: readonly string[];
  /** For each rank, from low to high, its cards that the user has not seen. */
  unseen: [string, string[]][];
  canOnlyPass: boolean;
  /** The move of an opponent whose turn it is. */
  reply?: Advice;
  hints?: Advice[];
}

export type Reading = Pick<Turn, "cards" | "kind" | "rank">;
export type Refusal = "noPlay" | "lastOnly" | "lowestFirst" | "tooLow" | "passed" | "mustBeat";
/** The legal readings of some cards or, if there is none, why. `detail` is the library's, in English. */
export type Ruling = { readings: Reading[] } | { refusal: Refusal; detail?: string };

function tableOf(game: Game, { seed, moves }: Deal): Table {
  const table = game.table({ seed: BigInt(seed) });
  for (const move of moves) table.play(move);
  return table;
}

/** From low to high. A level's rank lies just below the jokers. */
function ranksOf({ ranks, level }: Game): string[] {
  return level ? [...ranks.slice(0, -2).filter((rank) => rank !== level), level, ...ranks.slice(-2)] : [...ranks];
}

export async function view(game: Game, deal: Deal, wantsHints: boolean): Promise<DealView> {
  const table = tableOf(game, deal);
  const { over, turn, history, toBeat, shown } = table;
  const user = Math.max(1, Math.min(deal.seat, table.seats));
  const byRank = (cards: readonly string[]) =>
    ranksOf(game).map((rank): [string, string[]] => [rank, cards.filter((card) => card[0] === rank)]);
  const inOrder = (cards: readonly string[]) => byRank(game.parse(cards)).flatMap(([, ofRank]) => ofRank);

  const seats = Array.from({ length: table.seats }, (_, step): SeatView => {
    const seat = ((user - 1 + step) % table.seats) + 1;
    return {
      seat,
      isPartner: step > 0 && table.side(user).includes(seat),
      left: table.hand(seat).length,
      cards: over || step === 0 ? inOrder(table.hand(seat)) : undefined,
      score: over ? table.scores[seat - 1] : undefined,
    };
  });
  const known = { seats, history, toBeat, shown, unseen: byRank(table.unseen(user)), canOnlyPass: false };
  if (over) return known;

  const advise = () => table.advise({ effort: EFFORT, seed: history.length });
  if (turn !== user) return { ...known, turn, reply: (await advise())[0] };
  const canOnlyPass = table.moves()[0].cards.length === 0;
  return { ...known, turn, canOnlyPass, hints: wantsHints ? await advise() : undefined };
}

/** Rules on the cards that the user has raised. With none, the user passes. */
export function rule(game: Game, deal: Deal, cards: string[]): Ruling {
  const table = tableOf(game, deal);
  const { toBeat, history } = table;
  if (cards.length === 0) return allows(table, PASS) ? { readings: [PASS] } : { refusal: "mustBeat" };
  const check = game.check(cards, toBeat && { beat: toBeat.cards, beatAs: `${toBeat.kind}:${toBeat.rank}` });
  if (!check.legal) return { refusal: "noPlay", detail: check.reason };
  if (check.last_only && cards.length < table.hand(table.turn).length) return { refusal: "lastOnly" };
  const readings = game.moves(cards).filter((move) => move.cards.length === cards.length && allows(table, move));
  if (readings.length > 0) return { readings };
  return { refusal: history.length === 0 ? "lowestFirst" : check.beats ? "passed" : "tooLow" };
}

function allows(table: Table, move: Reading): boolean {
  try {
    table.play(move);
  } catch {
    return false;
  }
  table.undo();
  return true;
}
