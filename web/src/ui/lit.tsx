// Lights a query's words in a text.
import type { ComponentChildren } from "preact";

export function lighter(words: string[], { anyCase = false } = {}): (text: string) => ComponentChildren {
  const patterns = words
    .filter((word) => word.trim())
    .toSorted((a, b) => b.length - a.length)
    .map((word) => word.replace(/[.*+?^${}()|[\]\\]/g, "\\$&").replaceAll(" ", "\\s+"));
  if (patterns.length === 0) return (text) => text;
  // A match is not a part of a longer word. But Chinese words and emoji need no spaces around them.
  const letter = "[\\p{Script=Latin}\\p{Script=Cyrillic}\\p{Script=Greek}\\p{N}]";
  const edge = `(?:(?<!${letter})|(?!${letter}))`;
  const pattern = new RegExp(`${edge}(${patterns.join("|")})${edge}`, anyCase ? "iu" : "u");
  return (text) =>
    text.split(pattern).map((piece, index) => (index % 2 === 1 ? <mark key={index}>{piece}</mark> : piece));
}
