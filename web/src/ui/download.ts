export function download(name: string, content: Blob): void {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** A spreadsheet must not run a cell as a formula. */
export function downloadCsv(name: string, rows: (string | number | null)[][]): void {
  const cell = (value: string | number | null): string =>
    typeof value === "string" ? `"${value.replace(/^\s*[=+\-@]/, "'$&").replaceAll('"', '""')}"` : String(value ?? "");
  const text = `\ufeff${rows.map((row) => row.map(cell).join(",")).join("\r\n")}\r\n`;
  download(name, new Blob([text], { type: "text/csv" }));
}
