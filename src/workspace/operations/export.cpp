#include <fmt/core.h>

#include <functional>

#include "topicsmith/base/strings.h"
#include "topicsmith/corpus/shown_forms.h"
#include "topicsmith/formats/bigartm/model_file.h"
#include "topicsmith/formats/npy.h"
#include "topicsmith/formats/tables/csv_writer.h"
#include "topicsmith/formats/tokens/corpus_writer.h"
#include "topicsmith/formats/tokens/token_text.h"
#include "topicsmith/workspace/calls/operation.h"

namespace topicsmith {
namespace {

struct Table {
  std::string name;
  std::vector<std::string> header;
  std::size_t rows;
  std::function<void(std::size_t row, CsvText&)> write_row;
  bool for_people = false;

  [[nodiscard]] OutputFile file(char delimiter = ',') const {
    CsvText names(delimiter);
    for (const std::string& cell : header) names.cell(cell);
    names.end_row();
    const auto text_of = [write = write_row, delimiter](Range piece) {
      CsvText csv(delimiter);
      for (std::size_t row = piece.begin; row < piece.end; ++row) {
        write(row, csv);
        csv.end_row();
      }
      return csv.text();
    };
    // Without the mark, Excel misreads UTF-8.
    return {name, (for_people ? "\uFEFF" : "") + names.text(), rows, text_of, 1 + 50'000 / header.size()};
  }
};

std::vector<std::string> with_topic_ids(std::vector<std::string> header, const Level& level) {
  for (const Topic& topic : level.topics) header.push_back(topic.id);
  return header;
}

Table phi_table(const Dictionary& dictionary, const Level& level) {
  const Vocabulary& tokens = dictionary.tokens();
  return {
      "phi.csv", with_topic_ids({"modality", "token"}, level), dictionary.terms(), [&](std::size_t row, CsvText& csv) {
        csv.cell(tokens.modalities()[tokens[row].modality]).cell(tokens[row].form).numbers(PhiReader(level.phi)[row]);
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
    csv.cell(std::to_string(topic.size));
  };
  return {
      "topics.csv", {"id", "level", "name", "share", "parents", "words", "size"}, list.topics.size(), write_row, true};
}

Table documents_table(const IndexedCorpus& indexed, std::size_t level, bool of_clients) {
  const Corpus& corpus = indexed.corpus;
  const auto write_row = [&, level, of_clients](std::size_t row, CsvText& csv) {
    csv.inert_cell(corpus[row].id()).inert_cell(corpus[row].title());
    csv.cell(indexed.topics[level].is_empty(row) ? "true" : "false");
    if (const auto main = indexed.assignment.main_topic(row, level)) {
      csv.cell(indexed.model.levels[level].topics[*main].id);
      csv.cell(fmt::format("{:.4f}", indexed.assignment.weight(row, level, *main)));
    } else {
      csv.cell("").cell("");
    }
    csv.cell(corpus[row].date() == 0 ? "" : iso_date(corpus[row].date()));
    if (of_clients) csv.cell(is_thin(corpus[row].fields()) ? "true" : "false");
  };
  std::vector<std::string> header{"id", "title", "empty", "topic", "weight", "date"};
  if (of_clients) header.emplace_back("thin");

  return {"documents.csv", header, corpus.size(), write_row, true};
}

std::vector<OutputFile> bigartm_files(const Dictionary& dictionary, const Corpus& corpus, const Level& level,
                                      const TopicIndex& index) {
  const Vocabulary& tokens = dictionary.tokens();
  const Table model{"model.csv", with_topic_ids({"token", "class_id"}, level), dictionary.terms(),
                    [&](std::size_t row, CsvText& csv) {
                      csv.cell(escape_token(tokens[row].form))
                          .cell(escape_token(tokens.modalities()[tokens[row].modality]))
                          .numbers(PhiReader(level.phi)[row]);
                    }};
  const Table predictions{
      "predictions.csv", with_topic_ids({"id", "title"}, level), corpus.size(), [&](std::size_t row, CsvText& csv) {
        csv.cell(std::to_string(row)).cell(escape_token(corpus[row].id())).numbers(index.theta(row));
      }};
  const auto message = [&](Range rows) { return model_file_message(tokens, level, rows); };
  return {
      model.file(';'),
      predictions.file(';'),
      {"p_wt.bin", std::string(1, '\0'), dictionary.terms(), message, (std::size_t{1} << 22) / level.topics.size()}};
}

ExportReport export_model(const Workspace& workspace, const ExportSettings& settings, const Context& context) {
  const std::size_t level_index = workspace.level_index(settings.level);
  const Level& level = workspace.model().levels[level_index];
  const TopicIndex& index = workspace.index(level_index);
  const Corpus& corpus = workspace.corpus().documents;
  const Dictionary& stored = workspace.model().dictionary;
  const Dictionary dictionary(with_distinct_forms(stored.tokens()), stored.weighting());
  const std::vector<OutputFile> files =
      settings.format == ExportFormat::kBigArtm
          ? bigartm_files(dictionary, corpus, level, index)
          : std::vector{
                phi_table(dictionary, level).file(), theta_table(corpus, level, index).file(),
                topics_table(workspace).file(),
                documents_table(workspace.indexed(), level_index, workspace.corpus().description.info.profiles).file()};
  ExportReport report{write_files(files, settings.folder, settings.replace, context)};
  for (std::size_t document = 0; document < index.size(); ++document) {
    if (index.is_empty(document)) ++report.empty_documents;
  }
  return report;
}

ExportReport export_corpus(const StoredCorpus& stored, const ExportSettings& settings, const Context& context) {
  if (settings.level) throw UsageError("‹level› is for a model, and this format holds the documents");
  const Corpus& corpus = stored.documents;
  if (corpus.size() == 0) throw Error("the workspace has no documents");
  if (settings.format == ExportFormat::kNpy) {
    if (corpus.dimensions() == 0)
      throw Error("the workspace has no vectors. Run import with ‹encoder=auto› and no files");
    return {write_files(std::vector{vectors_npy(corpus)}, settings.folder, settings.replace, context)};
  }
  const Vocabulary tokens = with_distinct_forms(stored.vocabulary);
  const CorpusWriter writer(tokens, stored.usable_tokens());
  const auto each = [](auto line_of) {
    return [line_of](Range rows) {
      std::string text;
      for (std::size_t row = rows.begin; row < rows.end; ++row) text += line_of(row);
      return text;
    };
  };
  std::vector<OutputFile> files;
  if (settings.format == ExportFormat::kVowpalWabbit) {
    files = {{"corpus.vw", "", corpus.size(),
              each([&](std::size_t row) { return writer.vowpal_wabbit_line(corpus[row]); })}};
  } else {
    files = {{"docword.corpus.txt", writer.uci_header(corpus), corpus.size(),
              each([&](std::size_t row) { return writer.uci_lines(corpus[row], row + 1); })},
             {"vocab.corpus.txt", writer.uci_vocabulary()},
             {"corpus.ids", "", corpus.size(),
              each([&](std::size_t row) { return escape_token(corpus[row].id()) + "\n"; })}};
  }
  return {write_files(files, settings.folder, settings.replace, context)};
}

}  // namespace

ExportReport export_files(const std::filesystem::path& root, const ExportSettings& settings, const Context& context) {
  if (settings.format <= ExportFormat::kBigArtm) return export_model(Workspace(root), settings, context);
  return export_corpus(StoredCorpus::load(Snapshot::read(root)), settings, context);
}

struct ExportOperation {
  ExportSettings settings;

  void declare(OptionTable& add) {
    add("folder", settings.folder, "The folder for the files",
        {.flag = "-o,--output", .label = "DIR", .required = true, .names_file = is_always_file});
    add("format", settings.format,
        "The first two hold the model, the next two the documents, and npy their sentence vectors");
    declare_level(add, settings.level);
    add("force", settings.replace, "Replace files that are there");
  }

  [[nodiscard]] ExportReport run(const Call& call) const { return export_files(call.root, settings, call.context); }
};

Operation export_operation() {
  return operation<ExportOperation>("Write the model or the documents for other tools",
                                    "topicsmith export news -o tables");
}

}  // namespace topicsmith
