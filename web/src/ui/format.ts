export function percent(share: number): string {
  return `${(100 * share).toFixed(share < 0.0995 ? 1 : 0)}%`;
}

export function decimal(value: number | null | undefined): string {
  if (value === null || value === undefined) return "–";
  return value.toFixed(Math.abs(value) >= 100 ? 0 : 3);
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

export function sentence(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1) + (/[.?!]$/.test(text) ? "" : ".");
}

/** The colours of Okabe and Ito and of Paul Tol, which stay apart under colour blindness. */
const COLOURS = ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#999933", "#8a7bd1"];

export function colour(index: number): string {
  return COLOURS[index % COLOURS.length] ?? "#888";
}

/** From 1. */
export function range(count: number): number[] {
  return Array.from({ length: count }, (_, index) => index + 1);
}

/** As "a, b and c". */
export function listed(items: string[]): string {
  return new Intl.ListFormat("en-GB").format(items);
}

/** As "3 (PDF) and 1 (image)", or "" if there are none. */
export function listedCounts(counts: Record<string, number>): string {
  return listed(Object.entries(counts).map(([kind, count]) => `${count.toLocaleString("en")} (${kind})`));
}

/** From seconds since 1970. */
export function when(seconds: number): string {
  return new Date(seconds * 1000).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
}

/** As "1.2 MB". */
export function fileSize(bytes: number): string {
  const power = Math.min(4, Math.floor(Math.log10(Math.max(1, bytes)) / 3));
  if (power === 0) return counted(bytes, "byte");
  const amount = bytes / 1000 ** power;
  return `${amount.toFixed(amount < 10 ? 1 : 0)} ${" kMGT"[power]}B`;
}
