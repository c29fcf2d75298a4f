// Does the page's work, so that the page stays alive and can stop it.

import { Game } from "../src/hands.js";
import * as partitions from "../src/partitions.js";
import * as pieces from "../src/pieces.js";
import { type Deal, rule, view } from "./dealer.js";
import { play } from "./referee.js";

export interface GameName {
  name: string;
  level: string;
}

const games = new Map<string, Game>();

async function gameOf({ name, level }: GameName): Promise<Game> {
  const key = `${name} ${level}`;
  if (!games.has(key)) games.set(key, await Game.builtIn(name, name === "guandan" ? { level } : {}));
  return games.get(key)!;
}

const watching = { onNotice: (notice: string) => postMessage({ notice }) };

const tasks = {
  deal: async (game: GameName, seats: number, cards?: number) => (await gameOf(game)).deal({ seats, cards }),
  deck: async (game: GameName) => (await gameOf(game)).cards,

  async arrange(name: GameName, hand: string) {
    const game = await gameOf(name);
    return { cards: game.parse(hand), fewest: game.fewest(hand), arrangement: game.arrange(hand) };
  },

  /** Where suits matter, there are too many deals to count, so they are sampled. */
  async odds(name: GameName, cards: number) {
    const game = await gameOf(name);
    try {
      return game.odds("", { cards });
    } catch {
      return game.odds("", { cards, samples: 20_000, seed: 1 });
    }
  },

  endgame: async (game: GameName, seats: string, choices: string[]) => play(await gameOf(game), seats, choices),
  view: async (game: GameName, deal: Deal, wantsHints: boolean) => view(await gameOf(game), deal, wantsHints),
  rule: async (game: GameName, deal: Deal, cards: string[]) => rule(await gameOf(game), deal, cards),

  count: (sheet: pieces.Sheet, size: number) => pieces.count(sheet, size, watching),
  census: (sheet: pieces.Sheet, size: number) => pieces.census(sheet, size, { ...watching, symmetry: "free" }),
  plans: (sheet: pieces.Sheet, parts: number) => partitions.count(sheet, parts, { ...watching, tolerance: 0 }),

  /** With no seed, the most compact one. */
  async plan(sheet: pieces.Sheet, parts: number, seed?: number) {
    const options = { ...watching, tolerance: 0 };
    if (seed === undefined) return partitions.best(sheet, parts, options);
    return (await partitions.sample(sheet, parts, { ...options, seed }))[0];
  },
};
export type Tasks = typeof tasks;

onmessage = async ({ data: [name, values] }: MessageEvent<[keyof Tasks, unknown[]]>) => {
  try {
    postMessage({ result: await Reflect.apply(tasks[name], undefined, values) });
  } catch (error) {
    postMessage({ error: (error as Error).message });
  }
};
