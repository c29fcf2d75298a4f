import type { Partition } from "./partitions.js";
import type { BestPiece } from "./pieces.js";

/** What every call throws or rejects with. Its message is one line that names the cause. */
export class CutworkError extends Error {
  override name = "CutworkError";
  /** If a limit stopped `best` or `top`, the pieces or the partition that it had found, best first. */
  best?: readonly (BestPiece | Partition)[];

  constructor(
    readonly code: "bad-input" | "out-of-reach" | "time-limit" | "memory-limit" | "cancelled" | "internal",
    message: string,
  ) {
    super(message);
  }
}

export interface Limits {
  /** In seconds. */
  timeLimit?: number;
  /** In bytes. */
  memoryLimit?: number;
}
