// The module for hands, and the objects that live in its memory.

import { CutworkError } from "./errors.js";
import { lazily, type Native } from "./native.js";
import load from "./wasm/hands.js";

export const loaded = lazily(load);
const unreachable = new FinalizationRegistry<() => void>((free) => free());

/** An object in the module's memory, which is released some time after this has become garbage. */
export class Handle {
  readonly #native: Native;
  readonly #address: number;

  /** @internal */
  protected constructor(native: Native, address: number, free: `_cutwork_${string}_free`) {
    this.#native = native;
    this.#address = address;
    unreachable.register(this, native.module[free].bind(null, address));
  }

  /** @internal */
  get native(): Native {
    return this.#native;
  }

  /** @internal */
  get address(): number {
    return this.#address;
  }
}

/** WebAssembly would round any other value without a word. */
export function whole(value: number, name: string, least = 0, most = 2 ** 31 - 1): number {
  if (Number.isInteger(value) && value >= least && value <= most) return value;
  throw new CutworkError("bad-input", `${name} must be a whole number from ${least} to ${most}, not ${String(value)}`);
}
