#include <cmath>

#include "command.h"
#include "printing.h"
#include "topicsmith/base/strings.h"
#include "topicsmith/formats/tables/csv_writer.h"
#include "topicsmith/text/printable.h"
#include "topicsmith/workspace/prevalence.h"

namespace topicsmith::cli {
namespace {

struct ShareArguments {
  std::string workspace;
  Breakdown breakdown;
  std::optional<int> words;
  bool csv = false;
};

std::shared_ptr<ShareArguments> add_breakdown_options(Command& command, bool has_groups) {
  auto arguments = std::make_shared<ShareArguments>();
  Breakdown& breakdown = arguments->breakdown;
  command.workspace(arguments->workspace);
  command.arguments("TOPIC", breakdown.topics, "Topics' ids");
  if (has_groups) {
    command.option("--by", "FIELD", store(breakdown.field), "Group the documents by this field (default: by date)");
    command.option(
        "--period", "P", [&](const std::string& text) { breakdown.period = parse_period(text); },
        "day, week, month, quarter or year (default: the finest that gives at most 40)");
    command.option(
        "--top", "N", [&](const std::string& text) { breakdown.most_groups = parse_integer(text, "--top", 1, 5000); },
        "The commonest values of the field to show (default: 30)");
  }
  command.number("--level", breakdown.level, "The level, from 1 (default: the finest)");
  command.repeated(
      "--where", "FIELD=VALUE",
      [&](const std::string& text) { breakdown.conditions.push_back(Condition::parse(text)); },
      "Only these documents, as in search; may be repeated");
  command.flag("--csv", arguments->csv, "Print a tidy table for a spreadsheet");
  return arguments;
}

CsvText csv_with(std::string_view header) {
  CsvText csv;
  for (const std::string_view name : split(header)) csv.cell(name);
  csv.end_row();
  return csv;
}

void end_with(CsvText& csv, std::initializer_list<double> numbers, std::string_view last = "") {
  for (const double number : numbers) csv.cell(fmt::format("{:.7g}", number));
  if (!last.empty()) csv.cell(last);
  csv.end_row();
}

void write_shares(Console& console, const ShareTable& table) {
  CsvText csv = csv_with("topic name group documents share low high overall p differs");
  for (const ShareRow& row : table.rows) {
    end_with(csv.cell(row.topic).inert_cell(row.name).inert_cell(row.group).cell(std::to_string(row.documents)),
             {row.share, row.low, row.high, row.overall, row.p}, row.differs ? "true" : "false");
  }
  console.write(csv.text());
}

void write_trends(Console& console, const TrendTable& table) {
  CsvText csv = csv_with("topic name share change low high p trend");
  for (const TrendRow& row : table.rows)
    end_with(csv.cell(row.topic).inert_cell(row.name), {row.share, row.change, row.low, row.high, row.p}, row.trend);
  console.write(csv.text());
}

void write_words(Console& console, const WordTable& table) {
  CsvText csv = csv_with("topic group word weight overall");
  for (const WordRow& row : table.rows)
    end_with(csv.cell(row.topic).inert_cell(row.group).inert_cell(row.word), {row.weight, row.overall});
  console.write(csv.text());
}

void print_shares(Console& console, const ShareTable& table) {
  std::size_t width = 0;
  for (const ShareRow& row : table.rows) width = std::max(width, std::min<std::size_t>(row.group.size(), 30));
  for (auto first = table.rows.begin(), last = first; first != table.rows.end(); first = last) {
    last = std::find_if(first, table.rows.end(), [&](const ShareRow& row) { return row.topic != first->topic; });
    const double largest = std::ranges::max_element(first, last, {}, &ShareRow::share)->share;
    console.line("{} {}: {:.1f}% overall", printable(first->topic), printable(first->name), first->overall * 100);
    for (const ShareRow& row : std::span(first, last)) {
      const char* arrow = row.share > row.overall ? "▲" : "▼";
      console.line("  {:{}} {:>7} {:5.1f}% {:13} {} {:█<{}}", printable(row.group), width, row.documents,
                   row.share * 100, fmt::format("({:.1f}–{:.1f})", row.low * 100, row.high * 100),
                   row.differs ? arrow : " ", "", std::lround(24 * ratio(row.share, largest)));
    }
    console.line("");
  }
  console.line("By {}: documents, share and its 95% interval. ▲ and ▼ differ from the overall share beyond chance.",
               printable(table.by));
}

void print_trends(Console& console, const TrendTable& table) {
  console.line("Change of share from {} to {}, in points, with 95% intervals:", table.first, table.last);
  for (const TrendRow& row : table.rows) {
    console.line("{:8} {:+6.1f} {:16} {:4.1f}%  {:<4} {}", row.trend, row.change * 100,
                 fmt::format("({:+.1f} to {:+.1f})", row.low * 100, row.high * 100), row.share * 100,
                 printable(row.topic), printable(row.name));
  }
}

void print_words(Console& console, const WordTable& table) {
  for (auto first = table.rows.begin(), last = first; first != table.rows.end(); first = last) {
    std::vector<std::string> words;
    for (; last != table.rows.end() && last->topic == first->topic && last->group == first->group; ++last)
      words.push_back(last->word);
    console.line("{} {}: {}", printable(first->topic), printable(first->group), printable(join(words)));
  }
  if (table.rows.empty()) console.line("No word sets one {} apart.", printable(table.by));
}

bool wants_csv(const ShareArguments& arguments, const Console& console) {
  if (arguments.csv && console.json) throw UsageError("give --csv or --json, not both");
  return arguments.csv;
}

}  // namespace

void define_shares(Command command) {
  const auto arguments = add_breakdown_options(command, true);
  command.example("topicsmith shares news t7 --period month\n  topicsmith shares news --by country --csv");
  command.run([arguments](Console& console) {
    print_report(console, topic_shares(Workspace(arguments->workspace), arguments->breakdown, console.context()),
                 wants_csv(*arguments, console) ? write_shares : print_shares);
  });
}

void define_trends(Command command) {
  const auto arguments = add_breakdown_options(command, false);
  command.example("topicsmith trends news --where 'date>=2020'");
  command.run([arguments](Console& console) {
    print_report(console, topic_trends(Workspace(arguments->workspace), arguments->breakdown, console.context()),
                 wants_csv(*arguments, console) ? write_trends : print_trends);
  });
}

void define_drift(Command command) {
  const auto arguments = add_breakdown_options(command, true);
  command.number("--words", arguments->words, "Words for each group (default: 10)");
  command.example("topicsmith drift news t7 --period year");
  command.run([arguments](Console& console) {
    print_report(console,
                 topic_drift(Workspace(arguments->workspace), arguments->breakdown,
                             static_cast<std::size_t>(arguments->words.value_or(10)), console.context()),
                 wants_csv(*arguments, console) ? write_words : print_words);
  });
}

}  // namespace topicsmith::cli
