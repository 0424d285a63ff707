#include "printing.h"

namespace topicsmith::cli {
namespace {

std::string one_line(std::string_view text, std::size_t bytes) {
  const std::string_view start = utf8_prefix(text, bytes);
  return printable(start) + (start.size() < text.size() ? "…" : "");
}

std::string role_of(const std::string& column, const Preview& preview) {
  if (std::ranges::count(preview.text, column) > 0) return " (the text)";
  if (column == preview.id) return " (the id)";
  if (column == preview.date) return " (the date)";
  return column == preview.title ? " (the title)" : "";
}

std::string purchase_options(const TransactionColumns& columns) {
  std::string options;
  for (const auto& [flag, column] :
       {std::pair("client", columns.client), std::pair("code", columns.code), std::pair("amount", columns.amount),
        std::pair("quantity", columns.quantity), std::pair("date", columns.date)}) {
    if (column) options += fmt::format(" --{} {}", flag, shell_word(*column));
  }
  return options;
}

}  // namespace

void print_preview(Console& console, const Preview& preview) {
  for (const PreviewedFormat& format : preview.formats) {
    console.line("{}, {:.1f} MB: {}", count_of(format.files, "file"), static_cast<double>(format.bytes) / 1e6,
                 printable(format.description));
  }
  for (const auto& [kind, count] : preview.skipped)
    console.line("{} skipped: {}", count_of(count, "file"), printable(kind));
  if (preview.sheets.size() > 1)
    console.line("Sheets: {}. Read: {}", printable(join(preview.sheets)), printable(preview.sheet.value_or("none")));
  if (!preview.columns.empty()) console.line("Columns:");
  for (const PreviewedColumn& column : preview.columns)
    console.line("  {}{}: {}", printable(column.heading), role_of(column.name, preview),
                 one_line(join(column.values, " | "), 90));
  if (preview.purchases) console.line("As purchases:{}", purchase_options(*preview.purchases));
  if (!preview.documents.empty()) console.line("First documents:");
  for (const PreviewedDocument& document : preview.documents) {
    const std::string title = document.title.empty() ? "" : document.title + ". ";
    console.line("  {}: {}", printable(document.id), one_line(title + document.text, 90));
  }
  if (const auto& encoder = preview.encoder) {
    console.line("--encoder auto: {}, {}", encoder->name,
                 encoder->cached ? "in the cache" : fmt::format("{} MB to fetch", encoder->bytes / 1'000'000));
  }
  if (preview.problem) console.note("An import would be refused: " + *preview.problem);
}

}  // namespace topicsmith::cli
