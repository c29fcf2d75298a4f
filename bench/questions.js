// Times one case of questions.py in the JavaScript package, and prints its CPU seconds.
// usage: node questions.js PACKAGE_FOLDER EXPRESSION HAND_OR_GRAPH_FILE

async function main(folder, expression, hand) {
  const { readFile } = await import("node:fs/promises");
  const { pathToFileURL } = await import("node:url");
  const [hands, pieces, partitions] = await Promise.all(
    ["hands", "pieces", "partitions"].map((name) => import(pathToFileURL(`${folder}/${name}.js`))),
  );
  const scope = { pieces, partitions, hand };
  if (hand.endsWith(".json")) {
    Object.assign(scope, JSON.parse(await readFile(hand, "utf8")));
    scope.graph = pieces.graph(scope.edges);
    await pieces.count(pieces.grid(1, 1), 1); // Loads the module.
  } else {
    scope.game = await hands.Game.builtIn("doudizhu");
  }
  const work = new Function(...Object.keys(scope), `return () => ${expression}`)(...Object.values(scope));

  async function secondsACall(calls) {
    const start = process.cpuUsage();
    for (let call = 0; call < calls; ++call) await work();
    const { user, system } = process.cpuUsage(start);
    return (1e-6 * (user + system)) / calls;
  }
  // A short call is timed again, once it is compiled and its tables are made.
  let seconds = await secondsACall(1);
  for (let round = 0; round < 3 && seconds < 0.3; ++round) {
    seconds = await secondsACall(Math.ceil(0.01 / Math.max(seconds, 1e-6)));
  }
  console.log(seconds);
}

main(...process.argv.slice(2));
