#include "topicsmith/workspace/export.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <functional>

#include "topicsmith/base/strings.h"
#include "topicsmith/formats/csv_writer.h"
#include "topicsmith/workspace/topics.h"

namespace topicsmith {
namespace {

namespace fs = std::filesystem;

struct Table {
  std::string name;
  std::vector<std::string> header;
  std::size_t rows;
  std::function<void(std::size_t row, CsvText&)> write_row;
  bool for_people = false;
};

std::vector<std::string> with_topic_ids(std::vector<std::string> header, const Level& level) {
  for (const Topic& topic : level.topics) header.push_back(topic.id);
  return header;
}

Table phi_table(const Vocabulary& tokens, const Level& level) {
  return {"phi.csv", with_topic_ids({"modality", "token"}, level), tokens.size(), [&](std::size_t row, CsvText& csv) {
            csv.cell(tokens.modalities()[tokens[row].modality]).cell(tokens[row].form).numbers(level.phi[row]);
          }};
}

Table theta_table(const Corpus& corpus, const Level& level, const TopicIndex& index) {
  return {"theta.csv", with_topic_ids({"id"}, level), corpus.size(),
          [&](std::size_t row, CsvText& csv) { csv.cell(corpus[row].id()).numbers(index.theta(row)); }};
}

Table topics_table(const Workspace& workspace) {
  const TopicList list = list_topics(workspace);
  const auto write_row = [list](std::size_t row, CsvText& csv) {
    const TopicSummary& topic = list.topics[row];
    std::vector<std::string> words;
    for (const WeightedWord& word : topic.words) words.push_back(word.word);
    csv.cell(topic.id).cell(std::to_string(topic.level)).inert_cell(topic.name);
    csv.cell(fmt::format("{:.5f}", topic.share)).cell(join(topic.parents, " ")).inert_cell(join(words));
  };
  return {"topics.csv", {"id", "level", "name", "share", "parents", "words"}, list.topics.size(), write_row, true};
}

Table documents_table(const Corpus& corpus, const Level& level, const TopicIndex& index) {
  const auto write_row = [&](std::size_t row, CsvText& csv) {
    const std::span<const float> theta = index.theta(row);
    const bool empty = index.is_empty(row);
    const std::size_t top = largest_subject(theta, level.topics);
    csv.inert_cell(corpus[row].id()).inert_cell(corpus[row].title()).cell(empty ? "true" : "false");
    const bool has_topic = !empty && theta[top] >= 1e-3;
    csv.cell(has_topic ? level.topics[top].id : "").cell(!has_topic ? "" : fmt::format("{:.4f}", theta[top]));
  };
  return {"documents.csv", {"id", "title", "empty", "topic", "weight"}, corpus.size(), write_row, true};
}

void write_table(const Table& table, const fs::path& path, const Context& context) {
  const File file(path, O_WRONLY | O_CREAT | O_EXCL);
  if (table.for_people) file.write("\uFEFF");  // without this mark, Excel misreads UTF-8
  CsvText header;
  for (const std::string& name : table.header) header.cell(name);
  header.end_row();
  file.write(header.text());

  const std::size_t grain = 1 + 50'000 / table.header.size();
  std::vector<std::pair<Range, CsvText>> slots(2 * thread_count());
  std::size_t next = 0;
  ordered_pipeline(
      slots.size(),
      [&](std::size_t slot) {
        context.report("Writing " + table.name, ratio(next, table.rows));
        slots[slot] = {{next, std::min(next + grain, table.rows)}, {}};
        next = slots[slot].first.end;
        return slots[slot].first.size() > 0;
      },
      [&](std::size_t slot) {
        auto& [rows, csv] = slots[slot];
        for (std::size_t row = rows.begin; row < rows.end; ++row) {
          table.write_row(row, csv);
          csv.end_row();
        }
      },
      [&](std::size_t slot) { file.write(slots[slot].second.text()); });
  file.sync();
}

}  // namespace

ExportReport export_tables(const Workspace& workspace, const ExportSettings& settings, const Context& context) {
  const std::size_t level_index = workspace.level_index(settings.level);
  const Level& level = workspace.model().levels[level_index];
  const TopicIndex& index = workspace.index(level_index);
  const Corpus& corpus = workspace.corpus().documents;
  const std::array tables{phi_table(workspace.model().dictionary.tokens(), level), theta_table(corpus, level, index),
                          topics_table(workspace), documents_table(corpus, level, index)};

  ExportReport report;
  for (const Table& table : tables) {
    report.files.push_back(settings.folder / table.name);
    if (fs::exists(report.files.back()) && !settings.replace) {
      throw Error(report.files.back() + " exists. Name another folder, or add --force to replace it");
    }
  }
  fs::create_directories(settings.folder);
  const auto draft = [](const std::string& file) { return fmt::format("{}.{}.partial", file, getpid()); };
  try {
    for (std::size_t i = 0; i < tables.size(); ++i) write_table(tables.at(i), draft(report.files[i]), context);
    for (const std::string& file : report.files) fs::rename(draft(file), file);
  } catch (...) {
    std::error_code ignored;
    for (const std::string& file : report.files) fs::remove(draft(file), ignored);
    throw;
  }
  for (std::size_t document = 0; document < index.size(); ++document) {
    if (index.is_empty(document)) ++report.empty_documents;
  }
  return report;
}

}  // namespace topicsmith
