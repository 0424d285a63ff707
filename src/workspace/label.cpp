#include "topicsmith/workspace/label.h"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <map>
#include <utility>

#include "topicsmith/base/strings.h"
#include "topicsmith/formats/output_files.h"
#include "topicsmith/formats/sheets/excel_writer.h"
#include "topicsmith/formats/tables/stored_rows.h"
#include "topicsmith/formats/tables/table_text.h"
#include "topicsmith/text/printable.h"
#include "topicsmith/workspace/steps/replacing.h"

namespace topicsmith {
namespace {

std::vector<std::size_t> documents_to_label(const Workspace& workspace, const LabelChoice& choice,
                                            const Context& context) {
  const StoredCorpus& corpus = workspace.corpus();
  if (corpus.documents.size() == 0) throw Error("the workspace has no documents");
  const auto open = workspace.indexed().filters->apply(workspace.indexed(), choice.conditions, {}, context);
  std::map<std::string_view, bool> is_found;
  for (std::size_t i = 0; choice.ids && i < choice.ids->size(); ++i) is_found[(*choice.ids)[i]] = false;
  const auto is_named = [&](std::string_view id) {
    const auto entry = is_found.find(id);
    if (entry != is_found.end()) entry->second = true;
    return entry != is_found.end();
  };
  std::vector<std::size_t> documents;
  for (std::size_t d = 0; d < corpus.documents.size(); ++d) {
    const bool by_own_id = !choice.ids || is_named(corpus.documents[d].id());
    const bool by_whole = choice.ids && is_named(whole_id(corpus.documents[d], corpus.description));
    if ((by_own_id || by_whole) && open->contains(d)) documents.push_back(d);
  }
  for (const auto& [id, found] : is_found) {
    if (!found) throw Error("no document has the id " + quote(id));
  }
  if (documents.empty()) throw Error(choice.conditions.empty() ? "‹ids› is empty" : "no document meets the conditions");
  return documents;
}

/// For tokens, for clients, and for rows that were imported before workspaces kept their columns.
std::string layout_of_others(const StoredCorpus& corpus, std::span<const std::size_t> documents,
                             std::vector<std::string>& notes) {
  const CorpusDescription& about = corpus.description;
  if (about.profiling) {
    const std::string id = about.profiling->rules.per ? "id" : about.profiling->columns.client.value_or("id");
    return plain_layout(id, "", "spending", CellKind::kUntyped);
  }
  std::size_t old = 0;
  bool has_titles = false;
  for (const std::size_t d : documents) {
    if (!corpus.documents[d].layout().empty()) continue;
    ++old;
    has_titles = has_titles || corpus.documents[d].title_bytes() > 0;
  }
  if (old > 0 && corpus.has_text()) {
    notes.push_back("an earlier release imported " + count_of(old, "row") +
                    " without their columns' order, so the id, title and text come first. Import them again to have "
                    "them as they were");
  }
  const FieldRoles& roles = about.fields;
  const bool has_one_text = roles.text.size() == 1 && field_key(roles.text[0]) != "title";
  return plain_layout(roles.id.value_or("id"), has_titles ? "title" : "", has_one_text ? roles.text[0] : "text",
                      is_one_of(about.reading.format, "csv workbook") ? CellKind::kUntyped : CellKind::kText);
}

/// The user's columns keep their names, so ours give way.
std::vector<std::string> topic_columns(std::size_t levels, std::span<const std::string> own,
                                       std::vector<std::string>& notes) {
  std::vector<std::string> names;
  for (std::size_t level = levels; level > 0; --level) {
    for (const char* name : {"topic", "topic_name", "topic_weight"})
      names.push_back(level == levels ? name : fmt::format("level{}_{}", level, name));
  }
  const auto clashes = [&](const std::string& column) { return std::ranges::count(names, field_key(column)) > 0; };
  if (const auto first = std::ranges::find_if(own, clashes); first != own.end()) {
    while (std::ranges::any_of(own, clashes)) {
      for (std::string& name : names) name.insert(0, "model_");
    }
    notes.push_back(fmt::format("your rows have a column {}, so the topics are in {} and the columns after it",
                                quote(*first), quote(names.front())));
  }
  return names;
}

void fill_topic_cells(const Workspace& workspace, std::size_t document, std::span<TableCell> cells) {
  for (std::size_t level = workspace.model().levels.size(); level-- > 0; cells = cells.subspan(3)) {
    const std::optional<std::size_t> main = workspace.assignment().main_topic(document, level);
    if (!main) {
      std::ranges::fill(cells.first(3), TableCell{CellKind::kBlank});
      continue;
    }
    const Topic& topic = workspace.model().levels[level].topics[*main];
    cells[0] = {CellKind::kText, topic.id};
    cells[1] = {CellKind::kText, topic.name};
    cells[2] = fraction_cell(workspace.assignment().weight(document, level, *main));
  }
}

std::string example_text(const StoredCorpus& corpus, std::size_t number) {
  constexpr std::size_t kBytes = 300;
  const Document document = corpus.documents[number];
  std::string text = document.text();
  if (document.title_bytes() > 0 && document.title_bytes() < text.size()) text.insert(document.title_bytes(), " —");
  if (!corpus.has_text()) text.insert(0, std::string(document.id()) + ": ");
  return excerpt_of(text, kBytes);
}

/// Gives a level's topics their sizes, shares and examples among these documents, so that a file tells of no others.
void narrow_level(const Workspace& workspace, std::size_t level, std::span<const std::size_t> documents,
                  std::span<TopicSummary> topics) {
  constexpr std::size_t kExamples = 3;
  const Assignment& assignment = workspace.assignment();
  const bool has_all = documents.size() == workspace.corpus().documents.size();
  std::vector<std::vector<std::pair<double, std::size_t>>> members(topics.size());  // by falling weight
  std::vector<double> sums(topics.size());
  std::size_t weighed = 0;
  for (const std::size_t d : documents) {
    if (const auto main = assignment.main_topic(d, level))
      members[*main].emplace_back(-assignment.weight(d, level, *main), d);
    if (has_all || !assignment.has_weights(d)) continue;
    std::ranges::transform(sums, assignment.weights(d, level), sums.begin(), std::plus());
    ++weighed;
  }
  for (std::size_t t = 0; t < topics.size(); ++t) {
    TopicSummary& topic = topics[t];
    topic.size = members[t].size();
    if (!has_all) topic.share = ratio(sums[t], weighed);
    const auto offer = [&](std::size_t d) {
      if (topic.documents.size() == kExamples || !std::ranges::binary_search(documents, d)) return;
      std::string text = example_text(workspace.corpus(), d);
      if (std::ranges::count(topic.documents, text, &TypicalDocument::title) == 0)
        topic.documents.push_back({.title = std::move(text)});
    };
    std::ranges::for_each(assignment.typical(level, t), offer);
    if (topic.documents.size() < kExamples) std::ranges::sort(members[t]);
    for (const auto& member : members[t]) offer(member.second);
  }
}

TopicList topics_among(const Workspace& workspace, std::span<const std::size_t> documents) {
  TopicList list = list_topics(workspace, {.documents = 0});
  for (std::size_t level = 0, first = 0; level < workspace.model().levels.size(); ++level) {
    narrow_level(workspace, level, documents,
                 std::span(list.topics).subspan(first, workspace.assignment().tree().subjects(level)));
    first += workspace.model().levels[level].topics.size();
  }
  return list;
}

}  // namespace

LabelledRows label_rows(const Workspace& workspace, const LabelChoice& choice, const Context& context) {
  LabelledRows labelled;
  labelled.documents = documents_to_label(workspace, choice, context);
  labelled.rows = labelled.documents.size();
  const std::size_t finest = workspace.model().levels.size() - 1;
  for (const std::size_t d : labelled.documents)
    labelled.without_topic += workspace.assignment().main_topic(d, finest) ? 0 : 1;
  const auto stored = std::make_shared<const StoredRows>(
      workspace.corpus().documents, labelled.documents,
      layout_of_others(workspace.corpus(), labelled.documents, labelled.notes), context);
  const std::vector<std::string> added =
      topic_columns(workspace.model().levels.size(), stored->columns(), labelled.notes);
  const auto read = [&workspace, stored, more = added.size()](Range rows, TypedTable::Visit visit) {
    stored->read(rows, more, [&](std::size_t document, std::span<TableCell> cells) {
      fill_topic_cells(workspace, document, cells.last(more));
      visit(cells);
    });
  };
  labelled.table = {stored->columns(), labelled.documents.size(), read, stored->grain()};
  labelled.table.columns.insert(labelled.table.columns.end(), added.begin(), added.end());
  return labelled;
}

LabelReport write_labels(const Workspace& workspace, const LabelChoice& choice, const std::filesystem::path& path,
                         bool replace, const Context& context) {
  const std::string ending = ascii_lower(path.extension().native());
  if (!is_one_of(ending, ".csv .xlsx .jsonl")) throw UsageError("name a file that ends in .csv, .xlsx or .jsonl");
  check_output(path, replace);
  const LabelledRows labelled = label_rows(workspace, choice, context);
  const TypedTable& table = labelled.table;
  LabelReport report = static_cast<const LabelReport&>(labelled);
  std::atomic<std::size_t> guarded = 0;
  OutputFile file{.name = path.filename(), .rows = table.rows, .grain = table.grain};
  if (ending == ".csv") {
    SpreadsheetCsv header{"\uFEFF"};  // without the mark, Excel misreads UTF-8
    header.add_header(table.columns);
    file.header = header.text;
    guarded = header.guarded;
    file.text_of = [&](Range rows) {
      SpreadsheetCsv csv;
      table.read(rows, [&](std::span<const TableCell> cells) { csv.add_row(cells); });
      guarded += csv.guarded;
      return std::move(csv.text);
    };
  } else if (ending == ".jsonl") {
    file.text_of = [&](Range rows) { return json_lines(table, rows); };
  } else {
    file.write = [&](const std::filesystem::path& draft) {
      const std::vector<SheetToWrite> sheets{
          {"Rows", table}, {"Topics", topic_table(topics_among(workspace, labelled.documents)), true}};
      std::ranges::move(write_excel(sheets, draft, context), std::back_inserter(report.notes));
    };
  }
  write_files({&file, 1}, path.has_parent_path() ? path.parent_path() : ".", replace, context);
  report.files = {path};
  if (guarded > 0) {
    report.notes.push_back(fmt::format(
        "an apostrophe keeps a spreadsheet from running {} as a formula. In .xlsx and .jsonl no cell is changed",
        count_of(guarded.load(), "cell")));
  }
  return report;
}

TypedTable topic_table(TopicList list) {
  std::vector<TopicSummary> topics = std::move(list.topics);
  std::erase_if(topics, [](const TopicSummary& topic) { return topic.background || topic.dead; });
  std::ranges::stable_sort(topics, [](const TopicSummary& a, const TopicSummary& b) {
    return std::pair(a.level, b.size) < std::pair(b.level, a.size);
  });
  const bool has_levels = std::ranges::any_of(topics, [](const TopicSummary& topic) { return topic.level > 1; });
  TypedTable table{{"topic", "name", "size", "share", "words"}, topics.size()};
  if (has_levels) table.columns.insert(table.columns.begin() + 2, {"level", "parent"});
  std::size_t examples = 0;
  for (const TopicSummary& topic : topics) examples = std::max(examples, topic.documents.size());
  for (std::size_t i = 1; i <= examples; ++i) table.columns.push_back(fmt::format("example_{}", i));
  table.read = [topics, has_levels, width = table.columns.size()](Range rows, TypedTable::Visit visit) {
    for (const TopicSummary& topic : std::span(topics).subspan(rows.begin, rows.size())) {
      std::vector<std::string> words;
      for (const WeightedWord& word : topic.words) words.push_back(word.word);
      std::vector<TableCell> cells{{CellKind::kText, topic.id}, {CellKind::kText, printable(topic.name)}};
      if (has_levels) {
        cells.push_back(count_cell(topic.level));
        cells.push_back({CellKind::kText, topic.parents.empty() ? "" : topic.parents.front()});
      }
      cells.push_back(count_cell(topic.size));
      cells.emplace_back(fraction_cell(topic.share)).format = "0.0%";
      cells.push_back({CellKind::kText, printable(join(words))});
      for (const TypicalDocument& example : topic.documents) cells.push_back({CellKind::kText, example.title});
      cells.resize(width);
      visit(cells);
    }
  };
  return table;
}

}  // namespace topicsmith
