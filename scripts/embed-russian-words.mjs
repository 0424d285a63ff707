// Turns Hunspell's Russian files into C++, in the shape that src/text/russian_dictionary.h describes.
import { readFileSync, writeFileSync } from "node:fs";

const [files, output] = process.argv.slice(2);
const cells = (ending, separator) =>
  readFileSync(files + ending, "utf8")
    .split("\n")
    .map((line) => line.replaceAll("ё", "е").replaceAll("Ё", "Е").trim().split(separator));

const flagsOf = new Map();
for (const [word, flags = ""] of cells(".dic", "/")) {
  if (/^[а-я]+$/i.test(word)) flagsOf.set(word.toLowerCase(), (flagsOf.get(word.toLowerCase()) ?? "") + flags);
}
// A bit for each letter that some word with the rule's flag and condition has before the ending that it strips.
const wordsOf = new Map();
for (const [word, flags] of flagsOf) {
  for (const flag of flags) (wordsOf.get(flag) ?? wordsOf.set(flag, []).get(flag)).push(word);
}
const known = new Map();
function lettersBefore(flag, strip, condition) {
  const key = `${flag} ${strip} ${condition}`;
  if (known.has(key)) return known.get(key);
  const [length, pattern] = [strip === "0" ? 0 : strip.length, new RegExp(`${condition}$`)];
  const words = (wordsOf.get(flag) ?? []).filter((word) => word.length > length && pattern.test(word));
  return known
    .set(key, words.reduce((bits, word) => bits | (1 << (word.at(-length - 1).charCodeAt(0) - 0x430)), 0) >>> 0)
    .get(key);
}
const endings = cells(".aff", /\s+/)
  .filter((rule) => rule[0] === "SFX" && rule.length === 5)
  .map(([, flag, strip, add, condition]) => `${flag} ${strip} ${add} ${lettersBefore(flag, strip, condition)}`);

const slots = new Uint32Array(1 << 18);
let lines = "\n";
let bytes = 1;
for (const [word, flags] of flagsOf) {
  const hash = Buffer.from(word).reduce((sum, byte) => Math.imul(sum ^ byte, 16777619) >>> 0, 2166136261);
  if (bytes >= 1 << 22) throw new Error("the dictionary has outgrown the 22 bits of a slot");
  let slot = hash % slots.length;
  while (slots[slot] !== 0) slot = (slot + 1) % slots.length;
  slots[slot] = ((hash >>> 22) << 22) | bytes;
  lines += `${word}/${flags}\n`;
  bytes += Buffer.byteLength(`${word}/${flags}\n`);
}

writeFileSync(
  output,
  `#include "topicsmith/text/russian_dictionary.h"

topicsmith::RussianFiles topicsmith::embedded_russian_files() {
  static constexpr char kWords[] = R"(${lines})";
  static const std::uint32_t kSlots[] = {${slots.join(",")}};
  return {{kWords, ${bytes}}, kSlots, R"(${[...new Set(endings)].join("\n")})"};
}
`,
);
