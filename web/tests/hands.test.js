import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { gzipSync } from "node:zlib";

import { builtInGames, CutworkError, Game } from "cutwork/hands";

import { table } from "./cases.js";

const games = new Map();
async function gameOf(name, level = "-") {
  if (!games.has(name + level)) games.set(name + level, await Game.builtIn(name, level === "-" ? {} : { level }));
  return games.get(name + level);
}
const doudizhu = await gameOf("doudizhu");

for (const name of ["nwerc", "tichu", "doudizhu", "douzero", "noip", "guandan", "bigtwo", "tienlen"]) {
  test(`the fewest plays and least costs of ${name}`, async () => {
    const [header, ...rows] = table(`hands/${name}.tsv`);
    const costs = Object.fromEntries([...header[3].matchAll(/(\S+)=(\d)/g)].map(([, kind, cost]) => [kind, +cost]));
    for (const [hand, level, fewest, cost] of rows) {
      const game = await gameOf(name, level);
      assert.deepEqual([game.fewest(hand), game.split(hand, { costs }).cost], [+fewest, +cost], hand);
    }
  });
}

test("arrangements", async () => {
  for (const [name, level, hand, score, bombs] of table("hands/arrange.tsv").slice(1)) {
    const arrangement = (await gameOf(name, level)).arrange(hand);
    assert.deepEqual([arrangement.score, arrangement.bombs], [+score, +bombs], hand);
  }
  assert.equal(doudizhu.arrange("3456777", { lock: [["7", "7", "7"]] }).count, 5);
  assert.equal(doudizhu.arrangements("3456777", 2).length, 2);
});

test("endgames", () => {
  for (const [hands, turn, beat, outcome] of table("hands/endgames.tsv").slice(1)) {
    const { wins } = doudizhu.solve(hands, { turn: +turn, beat: beat === "-" ? undefined : beat });
    assert.equal(wins, outcome === "wins", hands);
  }
  for (const after of ["3 / pass / KK", ["3", "pass", ["K", "K"]]]) {
    const { turn, wins, line } = doudizhu.solve("3KK2 / 4AA", { after, line: true });
    assert.deepEqual([turn, wins, line.length], [2, true, 3]);
  }
});

test("odds are BigInt", () => {
  const { deals, plays } = doudizhu.odds("", { cards: 17 });
  assert.deepEqual([deals, plays[2]], [47153358767970n, 31686123744n]);
});

test("batches agree with single calls", () => {
  const hands = doudizhu.deal({ seats: 3, cards: 17, seed: 1n });
  const held = (hand) => doudizhu.ranks.map((rank) => hand.filter((card) => card[0] === rank).length);
  const counts = Uint8Array.from(hands.flatMap(held));
  assert.deepEqual([...doudizhu.fewestBatch(counts, 15)], hands.map((hand) => doudizhu.fewest(hand)));
  const { offsets, left } = doudizhu.movesBatch(counts, 15);
  assert.deepEqual([...left.slice(offsets[1], offsets[2])], doudizhu.moves(hands[1]).map((move) => move.left));
});

test("rules, and cards in Chinese", async () => {
  const { rules } = (await builtInGames()).find(({ name }) => name === "doudizhu");
  assert.deepEqual((await Game.fromRules(rules)).check("小王 大王").kinds, ["rocket"]);
});

test("bad input is an error that names the cause, and the game lives on", async () => {
  await assert.rejects(Game.builtIn("poker"), CutworkError);
  assert.throws(() => doudizhu.fewest("33333"), { code: "bad-input", message: /only 4/ });
  assert.throws(() => doudizhu.fewest("3\u00004"), /NUL/);
  assert.throws(() => doudizhu.fewest(33), /must be text/);
  assert.throws(() => doudizhu.arrange("3", { bombWorth: NaN }), /bomb_worth/);
  assert.throws(() => doudizhu.split("3", { keepBomb: true }), /not an option/);
  assert.equal(doudizhu.fewest(" ".repeat(5000) + "33344456BR"), 2);
});

test("fewest reads any text as the other calls do", async () => {
  const game = await gameOf("doudizhu");
  for (const hand of ["33344", "３３３４４５", "3 3 大王", `3${" ".repeat(1018)}4`, `3${" ".repeat(1017)}4`, ""]) {
    assert.equal(game.fewest(hand), game.fewest(hand, {}), hand);
  }
  assert.throws(() => game.fewest("33\x004"), /NUL/);
  assert.throws(() => game.fewest("33333"), /too many/);
});

test("the module for hands is under 400 KB gzipped", () => {
  const scripts = ["hands", "cards", "table", "player", "handle", "native", "errors", "wasm/hands"];
  const files = [...scripts.map((name) => `${name}.js`), "wasm/hands.wasm"];
  const sizes = files.map((name) => gzipSync(readFileSync(`node_modules/cutwork/${name}`)).length);
  const size = sizes.reduce((sum, one) => sum + one);
  assert.ok(size < 400_000, `${size} bytes`);
});
