// Calls into a WebAssembly module that follows the conventions of cutwork.h.

import { CutworkError } from "./errors.js";

export interface Emscripten {
  /** It is replaced whenever the memory grows. */
  HEAPU8: Uint8Array;
  UTF8ToString(address: number): string;
  onNotice?: (text: string) => void;
  /** The JSON of what a search had found when it was last stopped. */
  bestSoFar?: string;
  [exported: `_${string}`]: (...values: number[]) => number;
}

/** A number passes as it is, text and bytes as the address of a copy, and any other object as JSON options. */
type Argument = number | string | Uint8Array | object;

const CODES = ["bad-input", "out-of-reach", "time-limit", "memory-limit", "cancelled", "internal"] as const;
const SCRATCH_BYTES = 1024;
const encoder = new TextEncoder();

export class Native {
  /** The first word takes a call's result, and the rest its short arguments, which saves allocating them. */
  private readonly scratch: number;
  private room: Uint8Array = new Uint8Array();

  constructor(readonly module: Emscripten) {
    this.scratch = module._malloc(SCRATCH_BYTES);
  }

  /** Calls a function whose last parameter points to its result, and returns that. */
  call(name: `_cutwork_${string}`, ...values: Argument[]): number {
    this.run(name, ...values, this.scratch);
    return this.result();
  }

  /** The same for a function of a game, one text and no options. It is quicker if the text is short. */
  callOnText(name: `_cutwork_${string}`, game: number, text: string): number {
    if (3 * text.length >= SCRATCH_BYTES - 4) return this.call(name, game, text, 0);
    // A view is emptied when the memory grows.
    if (this.room.length === 0) this.room = this.module.HEAPU8.subarray(this.scratch + 4, this.scratch + SCRATCH_BYTES);
    this.room[encoder.encodeInto(withoutNul(text), this.room).written] = 0;
    this.check(this.module[name](game, this.scratch + 4, 0, this.scratch));
    return this.result();
  }

  /** The same for a result in JSON. */
  json<Result>(name: `_cutwork_${string}`, ...values: Argument[]): Result {
    const address = this.call(name, ...values);
    const text = this.module.UTF8ToString(address);
    this.module._free(address);
    return JSON.parse(text);
  }

  run(name: `_cutwork_${string}`, ...values: Argument[]): void {
    const allocated: number[] = [];
    let free = this.scratch + 4;
    const copy = (value: Argument): number => {
      if (typeof value === "number") return value;
      const content = value instanceof Uint8Array ? value : withoutNul(value);
      const room = typeof content === "string" ? 3 * content.length + 1 : content.length;
      const fits = free + room <= this.scratch + SCRATCH_BYTES;
      const address = fits ? free : this.allocate(room);
      if (fits) free += room;
      else allocated.push(address);
      const heap = this.module.HEAPU8;
      if (typeof content !== "string") heap.set(content, address);
      else heap[address + encoder.encodeInto(content, heap.subarray(address, address + room)).written] = 0;
      return address;
    };
    try {
      this.check(this.module[name](...values.map(copy)));
    } finally {
      for (const address of allocated) this.module._free(address);
    }
  }

  /** What `fill` writes at the address that it is given. */
  filled(bytes: number, fill: (address: number) => void): Uint8Array {
    const address = this.allocate(bytes + 1);
    try {
      fill(address);
      return this.module.HEAPU8.slice(address, address + bytes);
    } finally {
      this.module._free(address);
    }
  }

  private allocate(bytes: number): number {
    const address = bytes < 2 ** 31 ? this.module._malloc(bytes) : 0;
    if (address === 0) throw new CutworkError("memory-limit", "the system has no more memory to give");
    return address;
  }

  private check(status: number): void {
    if (status === 0) return;
    const error = new CutworkError(CODES[status - 1], this.module.UTF8ToString(this.module._cutwork_last_error()));
    if (this.module.bestSoFar !== undefined) error.best = JSON.parse(this.module.bestSoFar);
    this.module.bestSoFar = undefined;
    throw error;
  }

  private result(): number {
    const bytes = this.module.HEAPU8;
    const at = this.scratch;
    return bytes[at] | (bytes[at + 1] << 8) | (bytes[at + 2] << 16) | (bytes[at + 3] << 24);
  }
}

/** C would take a NUL for the end of the text. */
function withoutNul(value: string | object): string {
  if (typeof value !== "string") return optionsAsJson(value);
  if (value.includes("\0")) throw new CutworkError("bad-input", "the text holds a NUL character");
  return value;
}

function optionsAsJson(options: object): string {
  const snakeCase = (name: string) => name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
  const renamed = Object.fromEntries(Object.entries(options).map(([name, value]) => [snakeCase(name), value]));
  // JSON would write NaN as null, which means that no value was given.
  const isUnwritable = (value: unknown) =>
    typeof value === "bigint" || (typeof value === "number" && !Number.isFinite(value));
  return JSON.stringify(renamed, (_, value) => (isUnwritable(value) ? String(value) : value));
}

/** Returns a function that loads the module when it is first called. */
export function lazily(load: () => Promise<Emscripten>): () => Promise<Native> {
  let loading: Promise<Native> | undefined;
  return () => (loading ??= load().then((module) => new Native(module)));
}

/** Makes a `BigInt` of each of these members that the object has. */
export function withBigInts<Result>(result: object, ...names: string[]): Result {
  const members = Object.entries(result);
  return Object.fromEntries(
    members.map(([name, value]) => [name, names.includes(name) ? BigInt(value) : value]),
  ) as Result;
}
