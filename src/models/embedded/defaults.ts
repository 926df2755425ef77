import { availableParallelism, totalmem } from "node:os";

export interface Machine {
  cores: number;
  memoryGb: number;
  appleSilicon: boolean;
}

/** All under the Apache 2.0 licence. The 3B model of this family is left out because it is not. */
export const DEFAULTS = {
  small: { name: "hf:Qwen/Qwen2.5-Coder-0.5B-Instruct-GGUF/qwen2.5-coder-0.5b-instruct-q8_0.gguf", gb: 0.7 },
  medium: {
    name: "hf:Qwen/Qwen2.5-Coder-1.5B-Instruct-GGUF/qwen2.5-coder-1.5b-instruct-q4_k_m.gguf",
    gb: 1.1,
  },
  large: { name: "hf:Qwen/Qwen2.5-Coder-7B-Instruct-GGUF/qwen2.5-coder-7b-instruct-q4_k_m.gguf", gb: 4.7 },
};

export function thisMachine(): Machine {
  return {
    cores: availableParallelism(),
    memoryGb: totalmem() / 2 ** 30,
    appleSilicon: process.platform === "darwin" && process.arch === "arm64",
  };
}

/** The largest model that can write a quick audit's 3,500 tokens in about five minutes. */
export function defaultModel({ cores, memoryGb, appleSilicon }: Machine): string {
  if (appleSilicon && memoryGb >= 16) return DEFAULTS.large.name;
  // The count includes hyperthreads, which do not make a model faster: four may be only two.
  return cores > 4 && memoryGb >= 4 ? DEFAULTS.medium.name : DEFAULTS.small.name;
}
