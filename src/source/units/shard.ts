import { InputError } from "../../run/run";
import { hashOf } from "../../text/hash";

export interface Shard {
  index: number;
  of: number;
}

export function parseShard(written: string): Shard {
  const match = /^\s*(\d{1,9})\s*\/\s*(\d{1,9})\s*$/.exec(written);
  if (!match) throw new InputError(`"${written}" is not a shard. Write 2/8 for the second of eight.`);
  const [index, of] = [Number(match[1]), Number(match[2])];
  if (index < 1 || index > of)
    throw new InputError(
      `There is no shard ${index}/${of}. Shards count from 1 up to their number: 1/4 to 4/4.`,
    );
  return { index, of };
}

/** By the path alone, so that adding a file moves no other. Some file systems spell accents apart. */
export function isInShard(path: string, shard: Shard | undefined): boolean {
  return !shard || parseInt(hashOf(path.normalize("NFC")).slice(0, 12), 16) % shard.of === shard.index - 1;
}
