#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "printing.h"
#include "tidy_csv.h"

namespace topicsmith::cli {
namespace {

constexpr std::size_t kLeadingFindings = 15;
constexpr std::size_t kRowsShownInFull = 60;

/// By field of numbers: a power of ten at which some effect shows in points, as that of one euro more would not.
using NumberSteps = std::map<std::string, double>;

NumberSteps readable_steps(const EffectTable& table) {
  NumberSteps steps;
  for (const EffectRow& row : table.rows) {
    if (row.kind == EffectKind::kNumber) steps[row.field] = std::max({steps[row.field], -row.low, row.high});
  }
  for (auto& [field, step] : steps) step = step > 0 ? std::max(1.0, std::pow(10, std::ceil(-2 - std::log10(step)))) : 1;
  return steps;
}

/// One row, in words and in points of share.
struct EffectInWords {
  EffectInWords(const EffectRow& row, const NumberSteps& steps) {
    const double step = row.kind == EffectKind::kNumber ? steps.at(row.field) : 1;
    const std::string field = printable(row.field);
    const std::string value = printable(row.value);
    const std::string reference = printable(row.reference);
    points = 100 * step * row.effect;
    interval = fmt::format("{:+.1f} to {:+.1f}", 100 * step * row.low, 100 * step * row.high);
    if (row.kind == EffectKind::kValue)
      contrast = fmt::format("where {} is {} rather than {}", field, value, reference);
    if (row.kind == EffectKind::kItem) contrast = fmt::format("where {} has {}", field, value);
    if (row.kind == EffectKind::kDate) contrast = fmt::format("by {}, on a straight line from {}", value, reference);
    if (row.kind == EffectKind::kNumber) contrast = fmt::format("for each {:.0f} more of {}", step, field);
    // A straight line may leave the range of shares, and then only its slope means anything.
    const auto [least, most] = std::minmax({row.share, row.share - row.effect});
    if (row.kind != EffectKind::kNumber && least > -0.0005 && most < 1.0005)
      shares =
          fmt::format("{:.1f}% against {:.1f}%", 100 * std::abs(row.share), 100 * std::abs(row.share - row.effect));
  }

  double points;
  std::string interval;
  std::string contrast;
  std::string shares;
};

void show_findings(Console& console, const EffectTable& table, const NumberSteps& steps) {
  std::vector<const EffectRow*> found;
  for (const EffectRow& row : table.rows) {
    if (row.differs) found.push_back(&row);
  }
  const std::string scope =
      fmt::format("{} in {}", count_of(table.rows.size(), "effect"), count_of(table.documents, "document"));
  if (found.empty()) {
    console.line("Of {}, none is beyond chance.", scope);
    return;
  }
  console.line("Of {}, {} {} beyond chance. {}ith the other fields held equal:", scope, found.size(),
               found.size() == 1 ? "is" : "are", found.size() > kLeadingFindings ? "The clearest, w" : "W");
  std::ranges::stable_sort(found, {}, &EffectRow::p);
  std::set<std::string_view> told;
  for (const EffectRow* row : found) {
    // Of many, one for each topic.
    if (found.size() > kLeadingFindings && (told.size() == kLeadingFindings || !told.insert(row->topic).second))
      continue;
    const EffectInWords words(*row, steps);
    console.line("  {} ({}) is {:.1f} points {} ({}) {}{}{}.", printable(row->topic), printable(row->name),
                 std::abs(words.points), words.points > 0 ? "higher" : "lower", words.interval, words.contrast,
                 words.shares.empty() ? "" : ": ", words.shares);
  }
}

void show_effects(Console& console, const EffectTable& table) {
  const NumberSteps steps = readable_steps(table);
  show_findings(console, table, steps);
  if (!console.has("topics") && table.rows.size() > kRowsShownInFull) {
    console.line("\nIn brackets, 95% intervals. For all the effects, name a topic or add --csv.");
    return;
  }
  std::string_view topic;
  for (const EffectRow& row : table.rows) {
    if (std::exchange(topic, row.topic) != row.topic)
      console.line("\n{} {}", printable(row.topic), printable(row.name));
    const EffectInWords words(row, steps);
    const char* arrow = row.effect > 0 ? "▲" : "▼";
    console.line("  {} {:+6.1f} {:18} {}", row.differs ? arrow : " ", words.points, "(" + words.interval + ")",
                 words.contrast);
  }
  console.line("\nPoints of share, with 95% intervals. ▲ and ▼ are beyond chance in a table of this size.");
}

void write_effects(Console& console, const EffectTable& table) {
  CsvText csv = csv_with("topic name field kind value reference documents effect error low high p differs share");
  for (const EffectRow& row : table.rows) {
    csv.cell(row.topic).inert_cell(row.name).inert_cell(row.field).cell(name_of(row.kind));
    csv.inert_cell(row.value).inert_cell(row.reference).cell(std::to_string(row.documents));
    add_numbers(csv, {row.effect, row.error, row.low, row.high, row.p}).cell(row.differs ? "true" : "false");
    add_numbers(csv, {row.share}).end_row();
  }
  console.write(csv.text());
}

}  // namespace

void print_effects(Console& console, const EffectTable& table) {
  (console.has("--csv") ? write_effects : show_effects)(console, table);
}

}  // namespace topicsmith::cli
