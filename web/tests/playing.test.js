import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import test from "node:test";

import { Game, Player } from "cutwork/hands";

const GAMES = [["doudizhu"], ["guandan", "7"], ["bigtwo"], ["tienlen"], ["paodekuai"]];
const PLAYER = "node_modules/cutwork/players/doudizhu.player";
const doudizhu = await Game.builtIn("doudizhu");

const told = ({ cards, kind, rank }) => (cards.length > 0 ? `${cards.join(" ")} as ${kind}:${rank}` : "pass");
const sum = (numbers) => numbers.reduce((total, number) => total + number);

function native(name, level, words, input) {
  const command = ["hands", ...words, "--game", name, ...(level ? ["--level", level] : []), "--format", "json"];
  return execFileSync(process.env.CUTWORK_COMMAND, command, { input, encoding: "utf8" }).trim().split("\n").map(JSON.parse);
}

for (const [name, level] of GAMES) {
  const game = await Game.builtIn(name, { level });

  test(`in ${name} a seed gives the native library's advice, with search too`, async () => {
    for (const [effort, aim] of [[0, "score"], [1, "score"], [2, "win"]]) {
      const table = game.table({ seed: effort });
      const [positions, advice] = [[], []];
      while (!table.over) {
        const isCompared = table.history.length % (1 + 3 * effort) === 0;
        const moves = await table.advise(isCompared ? { effort, aim, seed: 2n ** 63n + 5n } : {});
        if (isCompared) {
          positions.push([table.hand().join(" "), table.history.map(told).join(" / "), table.shown.join(" ")].join(" | "));
          advice.push({ moves });
        }
        table.play(moves[0]);
      }
      const words = ["advise", "--input", "-", "--effort", effort, "--aim", aim, "--seed", 2n ** 63n + 5n];
      assert.deepEqual(advice, native(name, level, words, positions.join("\n")));
    }
  });

  test(`in ${name} strength and a match are the native library's`, async () => {
    const hand = game.table({ seed: 1 }).hand().slice(3);
    assert.equal(await game.strength(hand), native(name, level, ["strength", hand.join(" ")])[0].win);
    const match = await game.match("built-in", "random", { deals: 30, seed: 3 });
    assert.deepEqual([match], native(name, level, ["match", "built-in", "random", "--deals", 30, "--seed", 3]));
  });

  test(`in ${name} every move that a table lists can be played and taken back`, async () => {
    const table = game.table({ seed: 4 });
    while (!table.over) {
      const [hand, { history, shown }, moves] = [table.hand(), table, table.moves()];
      assert.deepEqual(await game.advise(hand, { history, shown }), await table.advise());
      for (const move of moves) {
        table.play(move);
        table.undo();
      }
      assert.deepEqual([table.hand(), table.history], [hand, history]);
      table.play(moves[0]);
    }
    assert.equal(sum(table.scores), 0);
    assert.ok(table.scores.some((score) => score > 0));
  });
}

test("a table of given hands is refereed and scored", () => {
  const hands = ["3333444455556666777R", [..."788889999TTTTJJJJ"], "QQQQKKKKAAAA2222B"];
  const table = doudizhu.table({ hands, shown: ["7", "7", "R"] });
  assert.deepEqual([table.seats, table.side(3), table.toBeat, table.unseen().length], [3, [2, 3], undefined, 34]);
  table.play("77");
  assert.throws(() => table.play("7"), { code: "bad-input", message: /does not beat the pair/ });
  assert.deepEqual([table.turn, table.toBeat], [2, { seat: 1, kind: "pair", cards: ["7", "7"], rank: "7" }]);
  const copy = table.copy();
  for (const bomb of ["QQQQ", "KKKK", "AAAA", "2222"]) for (const move of ["pass", bomb, []]) table.play(move);
  for (const move of ["pass", ["B"]]) table.play(move);
  assert.deepEqual([table.over, table.scores, copy.history.length], [true, [-32, 16, 16], 1]);
});

test("advice is for the position at the time of the call", async () => {
  const table = doudizhu.table({ seed: 2 });
  const [expected, pending] = [await table.advise(), table.advise()];
  table.play(expected[0]);
  assert.deepEqual(await pending, expected);
});

test("a table outlasts thousands of later ones", () => {
  const table = doudizhu.table();
  table.play(table.moves()[0]);
  const moves = table.moves();
  for (let seed = 0; seed < 3000; ++seed) doudizhu.table({ seed });
  assert.deepEqual(table.moves(), moves);
  table.undo();
  assert.equal(table.hand().length, 20);
});

test("tables move in step with a single one", () => {
  const [tables, table] = [doudizhu.tables(5, { seed: 7 }), doudizhu.table({ seed: 7 })];
  assert.equal(tables.observe().length, 5 * tables.observationSize);
  while (!table.over) {
    const { offsets, cards } = tables.moves();
    const moves = table.moves();
    assert.deepEqual([offsets[1], tables.turns()[0]], [moves.length, table.turn]);
    assert.equal(sum(cards.slice(0, tables.width)), moves[0].cards.length);
    const { scores, done } = tables.step(new Int32Array(5));
    table.play(moves[0]);
    assert.deepEqual([[...scores.slice(0, 3)], done[0]], [table.scores, Number(table.over)]);
  }
});

test("a player comes from bytes, a path or a URL", async (context) => {
  const bytes = readFileSync(PLAYER);
  const server = createServer(({ url }, reply) => reply.writeHead(url === "/here" ? 200 : 404).end(bytes));
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  context.after(() => server.close().closeAllConnections());
  const site = `http://127.0.0.1:${server.address().port}`;

  const table = doudizhu.table({ seed: 1 });
  for (const player of [await Player.fromBytes(bytes), await Player.load(PLAYER), await Player.load(new URL(`${site}/here`))]) {
    assert.equal(player.game, "doudizhu");
    assert.deepEqual(await table.advise({ player }), await table.advise());
  }
  await assert.rejects(Player.load(`${site}/gone`), { code: "bad-input", message: /answered 404/ });
  await assert.rejects(Player.load("gone.player"), { code: "bad-input", message: /gone.player/ });
  await assert.rejects(Player.fromBytes(bytes.subarray(0, 5000)), { code: "bad-input" });
  const bigtwo = await Game.builtIn("bigtwo");
  await assert.rejects(bigtwo.table().advise({ player: await Player.load(PLAYER) }), /trained for doudizhu/);
});

test("bad input about a deal is an error that names the cause", async () => {
  const table = doudizhu.table({ seed: 1 });
  for (const seat of [0, 4, 1.5, "1"]) assert.throws(() => table.unseen(seat), /a seat must be/);
  assert.throws(() => table.play("pass"), /cannot pass/);
  assert.throws(() => table.play(null), /must be text/);
  assert.throws(() => table.undo(), /no move to take back/);
  assert.throws(() => doudizhu.table({ hands: "33 / 44" }), /3 hands/);
  assert.throws(() => doudizhu.tables(2).step([0]), /each of 2/);
  assert.throws(() => doudizhu.tables(2).step([0, 0.5]), /whole number/);
  await assert.rejects(table.advise({ efort: 1 }), /not an option/);
  await assert.rejects(table.advise({ player: PLAYER }), /must be a Player/);
  await assert.rejects(doudizhu.advise(table.hand(3), { history: "55 / 33" }), /play 2 of the history/);
  await assert.rejects(doudizhu.match("greedy", "clever"), /second/);
  const house = await Game.fromRules(doudizhu.rules.replace("bombs-double = true", ""));
  await assert.rejects(house.table().advise(), /no built-in player/);
  assert.equal((await house.match("greedy", "random", { deals: 30 })).deals, 30);
});
