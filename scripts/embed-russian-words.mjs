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
const endings = cells(".aff", /\s+/)
  .filter((rule) => rule[0] === "SFX" && rule.length === 5)
  .map((rule) => rule.slice(1, 4).join(" "));

const slots = new Uint32Array(1 << 19);
let lines = "\n";
let bytes = 1;
for (const [word, flags] of flagsOf) {
  let slot = Buffer.from(word).reduce((hash, byte) => Math.imul(hash ^ byte, 16777619) >>> 0, 2166136261) % slots.length;
  while (slots[slot] !== 0) slot = (slot + 1) % slots.length;
  slots[slot] = bytes;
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
