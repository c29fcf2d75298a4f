// This is only compiled. It shows that the declarations in the tarball serve a user of TypeScript.

import { type Advice, type Arrangement, Game, Player, type Table } from "cutwork/hands";
import * as partitions from "cutwork/partitions";
import * as pieces from "cutwork/pieces";

export const arrangement: Arrangement = (await Game.builtIn("guandan", { level: 2 })).arrange(["3h", "3s"]);
const game = await Game.builtIn("doudizhu");
const table: Table = game.table({ seed: 1n });
const player = await Player.load("house.player");
export const advice: Advice[] = await game.advise(table.hand(), { history: table.history, shown: table.shown, player });
table.play(advice[0]);
table.play(table.moves()[0]);
// @ts-expect-error: the aim is "score" or "win".
await table.advise({ aim: "fun" });
export const one: bigint = await pieces.count(pieces.grid(3, 4), 5);
export const bySize: Map<number, bigint> = await pieces.count(pieces.grid(3, 4), [1, 5]);
export const residue: bigint = await pieces.count(pieces.grid(3, 4), 5, { modulus: 7n });
export const vertex: string = (await pieces.orbits(pieces.grid(3, 4)))[0].vertex;
export const end: string = (await pieces.orbits(pieces.grid(3, 4), 4, { edges: true }))[0].u;
export const bound = (error: pieces.CutworkError): number | undefined => error.best?.[0]?.bound;
// @ts-expect-error: there may be no partition.
export const best: partitions.Partition = await partitions.best(pieces.grid(3, 4), 3, { tolerance: 0 });
