import type { LlamaModel, Token } from "./llama";

/** A byte-level vocabulary spells each byte as itself, except these, which it spells from U+0100 onwards. */
const RESPELLED = Array.from({ length: 256 }, (_, byte) => byte).filter(
  (byte) => byte <= 0x20 || (byte >= 0x7f && byte <= 0xa0) || byte === 0xad,
);

/** For some byte-level vocabularies llama.cpp tidies the text as prose, and `a !== b` would be quoted as `a!== b`. */
export function decode(model: Pick<LlamaModel, "fileInfo" | "detokenize">, tokens: Token[]): string {
  const vocabulary = model.fileInfo.metadata.tokenizer.ggml;
  if (vocabulary.model !== "gpt2") return model.detokenize(tokens);

  const spelled = tokens.map((token) => vocabulary.tokens[token]).join("");
  const codes = Array.from(spelled, (character) => character.charCodeAt(0));
  return Buffer.from(codes.map((code) => RESPELLED[code - 0x100] ?? code)).toString();
}
