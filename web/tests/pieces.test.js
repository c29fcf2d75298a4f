import assert from "node:assert/strict";
import test from "node:test";

import * as partitions from "cutwork/partitions";
import * as pieces from "cutwork/pieces";

import { flags, table } from "./cases.js";

const quiet = { onNotice() {} };
const ends = (range) => range?.split("..").map(Number);
const sheetOf = ({ grid, lattice, wrap }) =>
  grid ? pieces.grid(...grid.split("x").map(Number), { lattice, wrap }) : pieces.lattice(lattice);
const stamps = pieces.grid(3, 4);

test("the counts of pieces", async () => {
  const isQuick = ([line, count]) => !/x\d+x|--board/.test(line) && count.length < (/--total/.test(line) ? 30 : 9);
  const rows = table("pieces/boards.tsv").slice(1).filter(isQuick);
  assert.ok(rows.length > 50);
  for (const [line, count] of rows) {
    const given = flags(line);
    const options = { total: true, include: given.with?.split(","), exclude: given.without?.split(",") };
    const sizes = given.k?.includes("..") ? ends(given.k) : given.k && Number(given.k);
    assert.equal(await pieces.count(sheetOf(given), sizes, options), BigInt(count), line);
  }
});

test("the counts of partitions, and their fewest cuts", async () => {
  const isQuick = ([line, count, , , reproduced]) => reproduced === "yes" && /--grid/.test(line) && count.length < 8;
  const rows = table("partitions/counts.tsv").filter(isQuick);
  assert.ok(rows.length > 50);
  for (const [line, count, cuts] of rows) {
    const given = flags(line);
    const question = [sheetOf(given), given.d && Number(given.d), { ...quiet, bounds: ends(given.bounds) }];
    assert.equal(await partitions.count(...question), BigInt(count), line);
    if (cuts !== "-") assert.equal((await partitions.best(...question)).cuts, Number(cuts), line);
  }
});

test("the other questions agree with the count", async () => {
  const sum = (values) => [...values].reduce((total, value) => total + value);
  assert.equal(await pieces.count(stamps, 5), 116n);
  assert.deepEqual(await pieces.count(stamps, [1, 2]), new Map([[1, 12n], [2, 17n]]));
  assert.equal(sum((await pieces.countByVertex(stamps, 5)).values()), 5n * 116n);
  const listed = new Set((await pieces.list(stamps, 5)).map(({ vertices }) => vertices.sort().join()));
  assert.equal(listed.size, 116);
  for (const { vertices } of await pieces.sample(stamps, 5, { n: 20 })) assert.ok(listed.has(vertices.sort().join()));
  const kings = pieces.grid(5, 5, { lattice: "king" });
  for (const [sheet, size, symmetry] of [[stamps, 5, "free"], [kings, 4], [kings, 5], [kings, 6], [kings, 7]]) {
    const census = await pieces.census(sheet, size, { symmetry });
    assert.equal(sum(census.map(({ count }) => count)), await pieces.count(sheet, size, { method: "sweep" }));
  }
  assert.equal(await pieces.count(pieces.lattice("square"), 20, { symmetry: "free" }), 2870671950n);
});

test("numbered vertices go in rising order, unless they are given", async () => {
  const edges = [[10, 9], [9, 2]];
  assert.deepEqual(pieces.graph(edges).vertices, ["2", "9", "10"]);
  assert.deepEqual(pieces.graph(edges, [9, 10, 2]).vertices, ["9", "10", "2"]);
  assert.deepEqual(pieces.graph([["b", 1], [1, 0]]).vertices, ["b", "1", "0"]);
  assert.deepEqual(pieces.graph([[2, 0]], 4).vertices, ["0", "1", "2", "3"]);
  for (const wrong of [[edges, 10], [edges, 1.5], [["ab"]], [[[0, 1, 0], [1, 0, 1], [0, 1, 0]]]]) {
    assert.throws(() => pieces.graph(...wrong), { code: "bad-input" });
  }
  const best = await pieces.best(pieces.graph([[2, 1], [1, 0]]), 1, { weights: [10, 1, -5] });
  assert.deepEqual(best.vertices, ["0"]);
});

test("weights and budgets go by name or by order", async () => {
  const path = pieces.graph([["甲", "b"], ["b", "c"]]);
  const best = await pieces.best(path, undefined, { weights: { c: 2, b: "-0.5", 甲: 1 } });
  assert.deepEqual([best.weight, best.vertices.sort()], [2.5, ["b", "c", "甲"]]);
  assert.equal(await pieces.count(path, undefined, { total: true, costs: [1, 2, 4], budget: [null, 3] }), 3n);
  await assert.rejects(pieces.best(path, 2, { weights: { c: 2, b: 1 } }), /"甲" has no weight/);
});

test("a modulus gives residues", async () => {
  const sheet = pieces.grid(9, 9);
  const exact = await pieces.count(sheet, undefined, { total: true });
  for (const modulus of [1000, 2n ** 61n - 1n, 2n ** 64n + 1n]) {
    assert.equal(await pieces.count(sheet, undefined, { total: true, modulus }), exact % BigInt(modulus));
  }
  const residues = [...(await pieces.countByVertex(stamps, 5))].map(([vertex, count]) => [vertex, count % 7n]);
  assert.deepEqual(await pieces.countByVertex(stamps, 5, { modulus: 7 }), new Map(residues));
  await assert.rejects(pieces.count(stamps, 5, { modulus: 0 }), /not a modulus/);
});

test("the orbits of a triangle with a tail", async () => {
  const paw = pieces.graph([["a", "b"], ["b", "c"], ["c", "a"], ["c", "tail"]]);
  const rows = await pieces.orbits(paw, 4);
  assert.deepEqual(rows.map(({ vertex }) => vertex), paw.vertices);
  assert.deepEqual(rows[2].orbits, [3, 0, 2, 1, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0].map(BigInt));
  assert.equal((await pieces.orbits(paw))[0].orbits.length, 73);
  const tail = (await pieces.orbits(paw, 4, { edges: true })).at(-1);
  assert.deepEqual(tail, { u: "c", v: "tail", orbits: [2, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0].map(BigInt) });
  await assert.rejects(pieces.orbits(paw, 6), /4 or 5/);
});

test("a directed census tells a cycle from a feed-forward loop", async () => {
  const triangles = pieces.graph([[1, 2], [2, 3], [3, 1], [4, 5], [5, 6], [4, 6], [7, 8], [8, 9], [7, 9]]);
  const counts = async (directed) => (await pieces.census(triangles, 3, { directed })).map(({ count }) => count).sort();
  assert.deepEqual(await counts(true), [1n, 2n]);
  assert.deepEqual(await counts(false), [3n]);
  await assert.rejects(pieces.census(stamps, 3, { directed: true }), /no directions/);
});

test("a search that is stopped gives the best so far", async () => {
  const stopped = (promise) => promise.then(assert.fail, (error) => error);
  const sheet = pieces.grid(60, 60);
  let state = 1;
  const weights = sheet.vertices.map(() => (state = (state * 48271) % 2147483647) % 1000);
  const error = await stopped(pieces.best(sheet, 300, { ...quiet, weights, timeLimit: 2 }));
  assert.equal(error.code, "time-limit");
  const [{ weight, vertices, optimal, bound }] = error.best;
  assert.equal(weight, vertices.reduce((sum, vertex) => sum + weights[vertex - 1], 0));
  assert.ok(vertices.length === 300 && !optimal && bound >= weight);

  const { best } = await stopped(partitions.best(pieces.grid(13, 13), 7, { ...quiet, tolerance: 0.1, memoryLimit: 2e7 }));
  assert.ok(new Set(best[0].assignment).size === 7 && !best[0].optimal && best[0].bound < best[0].cuts);
  assert.equal((await stopped(pieces.count(stamps, 2.5))).best, undefined);
});

test("partitions by cuts, listed and sampled", async () => {
  const [first] = await partitions.countByCuts(pieces.grid(5, 5), 5, { tolerance: 0, spanningTrees: true });
  assert.deepEqual(first, { cuts: 16, count: 170n, trees: 43520n });
  const ring = pieces.board(["###", "#.#", "###"]);
  const all = (await partitions.list(ring, 2, { tolerance: 0 })).map(({ assignment }) => assignment.join());
  assert.equal(new Set(all).size, 4);
  for (const { assignment } of await partitions.sample(ring, 2, { tolerance: 0, n: 9 })) {
    assert.ok(all.includes(assignment.join()));
  }
});

test("notices, limits and bad input", async () => {
  const notices = [];
  assert.equal(await partitions.count(stamps, 5, { tolerance: 0, onNotice: (text) => notices.push(text) }), 0n);
  assert.match(notices.join(), /does not divide/);
  await assert.rejects(pieces.count(pieces.lattice("hex"), 40, { ...quiet, timeLimit: 0.05 }), { code: "time-limit" });
  await assert.rejects(pieces.list(pieces.grid(8, 8), 20, { memoryLimit: 1e6 }), { code: "memory-limit" });
  await assert.rejects(pieces.count(stamps, 2.5), { code: "bad-input" });
  await assert.rejects(pieces.count(stamps, 5, { include: [13] }), /vertices of the sheet/);
  await assert.rejects(pieces.count(pieces.grid(3, 4, { warp: "torus" }), 5), /"warp" is not an option/);
  assert.throws(() => pieces.board(["##", "#"]), /one length/);
});
