#include "printing.h"
#include "tidy_csv.h"

namespace topicsmith::cli {
namespace {

bool has_field_and_period(const ShareTable& table) {
  return std::ranges::any_of(table.rows,
                             [](const ShareRow& row) { return !row.period.empty() && row.period != row.group; });
}

void write_shares(Console& console, const ShareTable& table) {
  const bool has_periods = !table.periods.empty();
  CsvText csv = csv_with(
      fmt::format("topic name group documents share low high overall p differs {}", has_periods ? "period start" : ""));
  for (const ShareRow& row : table.rows) {
    csv.cell(row.topic).inert_cell(row.name).inert_cell(row.group).cell(std::to_string(row.documents));
    add_numbers(csv, {row.share, row.low, row.high, row.overall, row.p}).cell(row.differs ? "true" : "false");
    if (has_periods) csv.cell(row.period).cell(row.start);
    csv.end_row();
  }
  console.write(csv.text());
}

void write_trends(Console& console, const TrendTable& table) {
  CsvText csv = csv_with("topic name share change low high p trend");
  for (const TrendRow& row : table.rows) {
    csv.cell(row.topic).inert_cell(row.name);
    add_numbers(csv, {row.share, row.change, row.low, row.high, row.p}).cell(row.trend).end_row();
  }
  console.write(csv.text());
}

void write_words(Console& console, const WordTable& table) {
  CsvText csv = csv_with("topic group word weight overall");
  for (const WordRow& row : table.rows)
    add_numbers(csv.cell(row.topic).inert_cell(row.group).inert_cell(row.word), {row.weight, row.overall}).end_row();
  console.write(csv.text());
}

void show_shares(Console& console, const ShareTable& table) {
  const bool has_both = has_field_and_period(table);
  std::size_t width = 0;
  for (const ShareRow& row : table.rows) width = std::max(width, std::min<std::size_t>(row.group.size(), 30));
  for (auto first = table.rows.begin(), last = first; first != table.rows.end(); first = last) {
    last = std::find_if(first, table.rows.end(), [&](const ShareRow& row) { return row.topic != first->topic; });
    const double largest = std::ranges::max_element(first, last, {}, &ShareRow::share)->share;
    console.line("{} {}: {:.1f}% overall", printable(first->topic), printable(first->name), first->overall * 100);
    for (const ShareRow& row : std::span(first, last)) {
      const char* arrow = row.share > row.overall ? "▲" : "▼";
      console.line("  {:{}}{} {:>7} {:5.1f}% {:13} {} {:█<{}}", printable(row.group), width,
                   has_both ? "  " + row.period : "", row.documents, row.share * 100,
                   fmt::format("({:.1f}–{:.1f})", row.low * 100, row.high * 100), row.differs ? arrow : " ", "",
                   std::lround(24 * ratio(row.share, largest)));
    }
    console.line("");
  }
  console.line("By {}{}: documents, share and its 95% interval. ▲ and ▼ differ from the overall share beyond chance.",
               printable(table.by), has_both ? " and period" : "");
}

void show_trends(Console& console, const TrendTable& table) {
  console.line("Change of share from {} to {}, in points, with 95% intervals:", table.first, table.last);
  for (const TrendRow& row : table.rows) {
    console.line("{:8} {:+6.1f} {:16} {:4.1f}%  {:<4} {}", row.trend, row.change * 100,
                 fmt::format("({:+.1f} to {:+.1f})", row.low * 100, row.high * 100), row.share * 100,
                 printable(row.topic), printable(row.name));
  }
}

void show_drift(Console& console, const WordTable& table) {
  for (auto first = table.rows.begin(), last = first; first != table.rows.end(); first = last) {
    std::vector<std::string> words;
    for (; last != table.rows.end() && last->topic == first->topic && last->group == first->group; ++last)
      words.push_back(last->word);
    console.line("{} {}: {}", printable(first->topic), printable(first->group), printable(join(words)));
  }
  if (table.rows.empty()) console.line("No word sets one {} apart.", printable(table.by));
}

}  // namespace

void print_shares(Console& console, const ShareTable& table) {
  (console.has("--csv") ? write_shares : show_shares)(console, table);
}

void print_trends(Console& console, const TrendTable& table) {
  (console.has("--csv") ? write_trends : show_trends)(console, table);
}

void print_drift(Console& console, const WordTable& table) {
  (console.has("--csv") ? write_words : show_drift)(console, table);
}

}  // namespace topicsmith::cli
