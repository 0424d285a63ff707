#include "topicsmith/workspace/label.h"

#include "topicsmith/formats/tables/table_text.h"
#include "topicsmith/workspace/calls/operation.h"

namespace topicsmith {

/// Where no file is named, the rows follow the report, which counts them.
template <>
void write_result<Labelling>(Result& result, const Speller& spell, TextSink write) {
  const auto& labelling = std::any_cast<const Labelling&>(result.value);
  std::string head = display_json(labelling, spell);
  if (!labelling.files.empty()) {
    write(head);
    return;
  }
  const TypedTable& table = labelling.table;
  const std::vector<ColumnFacts> facts = survey_columns(table, labelling.context);
  const std::vector<std::string> names = distinct_names(table.columns);
  Json dates = Json::array();
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (facts[i].typed == CellKind::kTime && facts[i].untyped == CellKind::kBlank) dates.push_back(names[i]);
  }
  head.back() = ',';
  head += display_json({{"columns", names}, {"times", dates}}, spell).substr(1);
  head.back() = ',';
  write(head + R"("cells":[)");
  for (std::size_t first = 0; first < table.rows; first += table.grain) {
    labelling.context.report("Labelling", ratio(first, table.rows));
    std::string rows;
    table.read({first, std::min(first + table.grain, table.rows)}, [&](std::span<TableCell> cells) {
      std::string row = "[";
      for (std::size_t i = 0; i < cells.size(); ++i) {
        facts[i].settle(cells[i]);
        add_json(cells[i], row);
        row += i + 1 < cells.size() ? ',' : ']';
      }
      rows.append(first == 0 && rows.empty() ? "\n" : ",\n").append(escape_controls(row));
    });
    write(rows);
  }
  write("\n]}");
}

struct LabelOperation {
  static constexpr bool kIsHeavy = true;

  std::optional<std::string> path;
  LabelChoice choice;
  bool replace = false;

  void declare(OptionTable& add) {
    add("path", path, "The file to write: .csv, .xlsx or .jsonl",
        {.flag = "-o,--output", .label = "FILE", .names_file = is_always_file});
    add("ids", choice.ids, "Only these documents", {.flag = "ID", .usual = "all"});
    declare_conditions(add, choice.conditions);
    add("force", replace, "Replace a file that is there");
  }

  [[nodiscard]] Labelling run(const Call& call) const {
    const auto workspace = call.workspace();
    if (path) return {write_labels(*workspace, choice, *path, replace, call.context)};
    if (replace) throw UsageError("‹force› goes with ‹path›");
    const LabelledRows labelled = label_rows(*workspace, choice, call.context);
    return {static_cast<const LabelReport&>(labelled), labelled.table, workspace, call.context};
  }
};

Operation label_operation() {
  return operation<LabelOperation>("Write your own rows with their topics, as Excel, CSV or JSON Lines",
                                   "topicsmith label news -o labelled.xlsx");
}

}  // namespace topicsmith
