/**
 * VS Code turns `[label](command:…)` into a link in notifications and prompts, and `$(name)` into an icon in lists.
 * It has no escape that works in all of them, so a zero-width space goes before the parenthesis.
 */
export function plainText(text: string): string {
  return text.replace(/(?<=[\]$])\(/g, "\u200b(");
}
