const plain = (text: string): string => text.toLowerCase().replaceAll("ё", "е");

/** A Russian word less its ending and a fleeting vowel: рынка and рынок both give рынк. */
const root = (word: string): string =>
  word
    .replace(/(?<=...)(?:[аяыи]ми|[ое]го|[ое]му|[аяыи]х|[аяоеыи]м|[ое]в|[аяоеыиую]{0,2}й|ь?[аяоеыиуюь]{1,2})$/, "")
    .replace(/(?<=..)[ое]([кц])$/, "$1");

/** Whether a text holds what was typed, with Russian words in any form. */
export function holds(text: string, typed: string): boolean {
  const [all, wanted] = [plain(text), plain(typed.trim())];
  if (all.includes(wanted)) return true;
  const roots = new Set(all.match(/[а-я]+/g)?.map(root));
  return wanted.split(/\s+/).every((word) => roots.has(root(word)));
}
