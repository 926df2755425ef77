const MAX_WORDS = 5;

/** A short name that is safe on every file system, and keeps letters of any script. */
export function slug(text: string, maxLetters = 40): string {
  const words = text
    .normalize("NFC")
    .toLowerCase()
    .match(/[\p{L}\p{M}\p{N}]+/gu) ?? ["run"];
  return Array.from(words.slice(0, MAX_WORDS).join("-")).slice(0, maxLetters).join("").replace(/-$/, "");
}
