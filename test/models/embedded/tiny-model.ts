import { writeFileSync } from "node:fs";
import { join } from "node:path";

export const TINY_WINDOW = 2048;
const WIDTH = 32;
const ALIGNMENT = 32;
const TYPE = { uint32: 4, int32: 5, float32: 6, string: 8, array: 9 };
const TOKEN = { normal: 1, unknown: 2, control: 3, byte: 6 };

const u32 = (value: number) => Buffer.from(Uint32Array.of(value).buffer);
const u64 = (value: number) => Buffer.from(BigUint64Array.of(BigInt(value)).buffer);
const f32 = (value: number) => Buffer.from(Float32Array.of(value).buffer);
const text = (value: string) => Buffer.concat([u64(Buffer.byteLength(value)), Buffer.from(value)]);
const field = (key: string, type: number, ...value: Buffer[]) =>
  Buffer.concat([text(key), u32(type), ...value]);
const array = (key: string, type: number, items: Buffer[]) =>
  field(key, TYPE.array, u32(type), u64(items.length), ...items);

/** A one-layer llama with random weights, which writes noise: whatever is valid in its answers is the grammar's work. */
export function writeTinyModel(folder: string): string {
  // Only ASCII bytes, since random higher ones would not make up valid UTF-8.
  const bytes = Array.from({ length: 128 }, (_, byte) => byte.toString(16).toUpperCase().padStart(2, "0"));
  const tokens: [string, number][] = [
    ["<unk>", TOKEN.unknown],
    ["<s>", TOKEN.control],
    ["</s>", TOKEN.control],
    ["▁", TOKEN.normal],
    ["é", TOKEN.normal],
    ["→", TOKEN.normal],
    ...bytes.map((hex): [string, number] => [`<0x${hex}>`, TOKEN.byte]),
  ];
  const metadata = [
    field("general.architecture", TYPE.string, text("llama")),
    field("llama.context_length", TYPE.uint32, u32(TINY_WINDOW)),
    field("llama.embedding_length", TYPE.uint32, u32(WIDTH)),
    field("llama.feed_forward_length", TYPE.uint32, u32(WIDTH)),
    field("llama.block_count", TYPE.uint32, u32(1)),
    field("llama.attention.head_count", TYPE.uint32, u32(1)),
    field("llama.attention.layer_norm_rms_epsilon", TYPE.float32, f32(1e-5)),
    field("tokenizer.ggml.model", TYPE.string, text("llama")),
    array(
      "tokenizer.ggml.tokens",
      TYPE.string,
      tokens.map(([piece]) => text(piece)),
    ),
    array(
      "tokenizer.ggml.token_type",
      TYPE.int32,
      tokens.map(([, type]) => u32(type)),
    ),
  ];

  const squares = ["attn_q", "attn_k", "attn_v", "attn_output", "ffn_gate", "ffn_up", "ffn_down"];
  const tensors = [
    { name: "token_embd", shape: [WIDTH, tokens.length] },
    ...["output_norm", "blk.0.attn_norm", "blk.0.ffn_norm"].map((name) => ({ name, shape: [WIDTH] })),
    ...squares.map((name) => ({ name: `blk.0.${name}`, shape: [WIDTH, WIDTH] })),
  ];
  let count = 0;
  const index = tensors.flatMap(({ name, shape }) => {
    const offset = count * Float32Array.BYTES_PER_ELEMENT;
    count += shape.reduce((a, b) => a * b);
    return [text(`${name}.weight`), u32(shape.length), ...shape.map(u64), u32(0), u64(offset)];
  });
  const weights = Float32Array.from({ length: count }, (_, place) => Math.sin(place * place) / 10);

  const counts = [u64(tensors.length), u64(metadata.length)];
  const header = Buffer.concat([Buffer.from("GGUF"), u32(3), ...counts, ...metadata, ...index]);
  const padded = Buffer.concat([header], Math.ceil(header.length / ALIGNMENT) * ALIGNMENT);
  const file = join(folder, "tiny.gguf");
  writeFileSync(file, Buffer.concat([padded, Buffer.from(weights.buffer)]));
  return file;
}
