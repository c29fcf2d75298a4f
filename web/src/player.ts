// Players for hidden hands. Unlike the rest of cutwork, what they say is an estimate.

import type { Cards, Play, ToldMove } from "./cards.js";
import { CutworkError, type Limits } from "./errors.js";
import { Handle, loaded } from "./handle.js";
import type { Game } from "./hands.js";
import { type Native, withBigInts } from "./native.js";

export interface Advice extends Play {
  /** A pass has the kind "pass", no cards and no rank. */
  rank?: string;
  /** The estimated chance that the seat's side wins after this move. */
  win: number;
  /** The seat's estimated mean score. */
  score: number;
  /** Whether the win was proved, however the unseen cards lie. */
  certain: boolean;
}
/** The first contestant's share of the games, and its side's mean score, with intervals of 95% confidence. */
export interface Match {
  deals: number;
  /** Equal contestants win one game in so many. */
  sides: number;
  wins: number;
  wins_interval: [number, number];
  score: number;
  score_interval: [number, number];
}

type Aim = "score" | "win";
export interface AdviseOptions extends Limits {
  aim?: Aim;
  /** At 0 the network answers alone. Each unit adds a fixed amount of search. */
  effort?: number;
  seed?: number | bigint;
  /** By default the game's built-in one. */
  player?: Player;
}
/** What a seat knows besides its hand. */
export interface Known {
  /** Every play and pass from the first lead, as an array or as "33 / 55 / pass". */
  history?: string | readonly ToldMove[];
  /** The cards of seat 1 that all have seen, as they were dealt. */
  shown?: Cards;
}
export type Contestant = Player | "built-in" | "greedy" | "random";
export interface MatchOptions extends Limits {
  deals?: number;
  seed?: number | bigint;
  /** One value for both contestants, or one for each. */
  aim?: Aim | readonly [Aim, Aim];
  effort?: number | readonly [number, number];
}

/** A network that `cutwork hands train` made for one set of rules. */
export class Player extends Handle {
  /** The name of the game that it was trained for. */
  declare readonly game: string;
  /** How many deals it has learnt from, and with what seed. */
  declare readonly deals: number;
  declare readonly seed: bigint;

  private constructor(native: Native, address: number) {
    super(native, address, "_cutwork_player_free");
    Object.assign(this, withBigInts(native.json<object>("_cutwork_player_info", address), "seed"));
  }

  static async fromBytes(bytes: Uint8Array | ArrayBuffer): Promise<Player> {
    const file = bytes instanceof ArrayBuffer ? new Uint8Array(bytes) : bytes;
    if (!(file instanceof Uint8Array)) throw new CutworkError("bad-input", "a player's bytes must be a Uint8Array");
    const native = await loaded();
    return new Player(native, native.call("_cutwork_player_from_bytes", file, file.length));
  }

  /** From a URL or, under node, also from a path. */
  static async load(source: string | URL): Promise<Player> {
    const bytes = await read(String(source)).catch((error: Error) => {
      throw new CutworkError("bad-input", `cannot load the player ${source}: ${error.message}`);
    });
    return Player.fromBytes(bytes);
  }
}

async function read(source: string): Promise<Uint8Array | ArrayBuffer> {
  const isFileUrl = source.startsWith("file:");
  if (isFileUrl || (!globalThis.location && !/^(https?|data|blob):/.test(source))) {
    const files = "node:fs/promises"; // In a variable, so that a bundler leaves it alone.
    const { readFile } = await import(/* webpackIgnore: true */ /* @vite-ignore */ files);
    return readFile(isFileUrl ? new URL(source) : source);
  }
  const response = await fetch(source);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return response.arrayBuffer();
}

const builtIn = new Map<string, Promise<Player>>();

/** The player given, or else the game's built-in one, which is loaded when it is first needed. @internal */
export async function playerOf(game: Game, given?: Player): Promise<Player> {
  if (given instanceof Player) return given;
  if (given !== undefined) throw new CutworkError("bad-input", `a player must be a Player, not ${String(given)}`);
  const name = game.native.json<string | null>("_cutwork_built_in_player", game.address);
  if (name === null) {
    const advice = "make one with `cutwork hands train`, and give it as player";
    throw new CutworkError("bad-input", `no built-in player knows the rules of ${game.name}; ${advice}`);
  }
  if (!builtIn.has(name)) {
    const loading = Player.load(new URL(`./players/${name}.player`, import.meta.url));
    loading.catch(() => builtIn.delete(name));
    builtIn.set(name, loading);
  }
  return builtIn.get(name)!;
}
