// The page's whole state is in its address, so that it can be shared. Defaults are left out.

const DEFAULTS = {
  language: navigator.language.startsWith("zh") ? "zh" : "en",
  table: "doudizhu",
  tableLevel: "2",
  /** The seed of the deal. */
  deal: "1",
  seat: "1",
  /** Every seat's moves so far, with slashes between. */
  moves: "",
  hints: "",
  game: "nwerc",
  level: "2",
  hand: "2h 3c 4d 5d 6s Th Qc Qs Ad Tc Ts 9c 9d",
  rows: "3",
  columns: "4",
  /** Each hole as "row.column", from 0, with spaces between. */
  holes: "",
  size: "5",
  parts: "3",
  /** The seed of the partition that is shown; empty for the most compact. */
  plan: "",
  ending: "doudizhu",
  endingLevel: "2",
  seats: "448999TJJQQAR / 336688TAA22B",
  /** The user's moves so far, with commas between. */
  played: "",
};
export type State = typeof DEFAULTS;
export type Key = keyof State;

export const state: State = { ...DEFAULTS };
const KEYS = Object.keys(DEFAULTS) as Key[];
const watchers: [readonly Key[], () => void][] = [];

function adopt(changes: Partial<State>): void {
  const changed = KEYS.filter((key) => key in changes && changes[key] !== state[key]);
  Object.assign(state, changes);
  for (const [keys, watcher] of watchers) if (keys.some((key) => changed.includes(key))) watcher();
}

export function update(changes: Partial<State>): void {
  adopt(changes);
  const shown = KEYS.filter((key) => state[key] !== DEFAULTS[key]).map((key) => [key, state[key]]);
  history.replaceState(null, "", `#${new URLSearchParams(shown)}`);
}

/** Calls `watcher` now, and whenever one of the keys changes. */
export function watch(keys: readonly Key[], watcher: () => void): void {
  watchers.push([keys, watcher]);
  watcher();
}

function readAddress(): void {
  const given = new URLSearchParams(location.hash.slice(1));
  adopt(Object.fromEntries(KEYS.map((key) => [key, given.get(key) ?? DEFAULTS[key]])));
}

readAddress();
addEventListener("hashchange", readAddress);
