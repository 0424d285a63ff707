#include "options.h"

#include <limits>

#include "topicsmith/base/strings.h"
#include "topicsmith/workspace/config.h"

namespace topicsmith::cli {
namespace {

constexpr std::int64_t kNoLimit = std::numeric_limits<std::int64_t>::max();

Command::Setter store_documents(std::optional<Amount>& target, const std::string& name) {
  return [&target, name](const std::string& text) {
    const Amount amount = Amount::parse(text, name);
    // In other tools 1.0 means every document, so a decimal point is never taken for a count.
    if (amount.is_share ? amount.value > 1 : text.find_first_of(".eE") != std::string::npos) {
      throw UsageError(name + " takes a whole number of documents, or a share with a percent sign, up to 100%");
    }
    target = amount;
  };
}

}  // namespace

void add_input_options(Command& command, InputOptions& input) {
  command.inputs(input.paths, "JSON Lines or Vowpal Wabbit files, plain or gzip; - is standard input");
  command.option(
      "--format", "jsonl|vw", [&](const std::string& text) { input.format = parse_input_format(text); },
      "The files' format (default: from their names and first lines)");
  command.option("--encoding", "E", store(input.encoding), "The files' encoding, such as cp1251 (default: utf-8)");
  command.repeated(
      "--text", "FIELD", [&](const std::string& text) { input.fields.text.push_back(text); },
      "A field with prose, read after the title (default: text); may be repeated");
  command.option("--id", "FIELD", store(input.fields.id), "The field with the document's id (default: id)");
}

void add_import_options(Command& command, ImportSettings& settings, std::string& workspace) {
  command.required("-o,--output", "WS", workspace, "The workspace: a new or empty folder");
  add_input_options(command, settings.input);
  add_modality_option(command, settings.modalities);
  command.option("--language", "L", store(settings.language),
                 "Stop words and stems of this language, or none (default: English and Russian)");
  command.option("--min-df", "N|P%", store_documents(settings.filter.min_df, "--min-df"),
                 "Train on words that are in at least this many documents");
  command.option("--max-df", "N|P%", store_documents(settings.filter.max_df, "--max-df"), "and in at most this many");
  command.option(
      "--max-words", "N",
      [&](const std::string& text) { settings.filter.max_words = parse_integer(text, "--max-words", 1, kNoLimit); },
      "and on no more than the N commonest of those");
  command.flag("--no-phrases", [&] { settings.phrases = false; }, "Do not look for phrases of two and three words");
  command.flag("--force", settings.replace, "Replace the documents that the workspace holds");
}

void add_modality_option(Command& command, std::vector<ModalityChoice>& modalities) {
  command.repeated(
      "--modality", "NAME[:WEIGHT]",
      [&](const std::string& text) { modalities.push_back(ModalityChoice::parse(text)); },
      "Train on this field or modality; tags:2 doubles its counts, tags:50% makes it weigh half as much as the words");
}

void add_train_options(Command& command, TrainSettings& settings) {
  command.option(
      "--config", "FILE",
      [&](const std::string& path) {
        // Declared first, so it is applied first and the other options override it.
        settings = read_config(path);
      },
      "Training settings in TOML; the options here override it");
  command.option(
      "--topics", "N[,N...]",
      [&](const std::string& text) {
        settings.topics.clear();
        for (const std::string_view count : split(text, ",")) {
          settings.topics.push_back(static_cast<int>(parse_integer(std::string(count), "--topics", 1, kMaxTopics)));
        }
        if (settings.topics.empty()) throw UsageError("--topics takes a number, or one for each level");
      },
      "Subject topics, or those of each level of a tree (default: from the corpus's size)");
  command.option(
      "--model", "M", [&](const std::string& text) { settings.model = parse_model_kind(text); },
      "auto (default), plsa, lda, artm or tless");
  command.option(
      "--start", "S", [&](const std::string& text) { settings.start = parse_start_kind(text); },
      "spectral (default for auto), random, anchor or cdc");
  command.repeated(
      "--seed-words", "WORDS",
      [&](const std::string& text) { settings.seeded_topics.push_back(SeededTopic::parse(text)); },
      "A topic to look for, such as 'space: orbit, launch, nasa'; may be repeated");
  command.flag(
      "--online", [&] { settings.online = settings.online.value_or(OnlineSettings{}); },
      "Update the topics many times a pass; for large corpora");
  command.number("--background", settings.background, "Background topics, which take up common words");
  command.number("--passes", settings.passes, "Passes over the corpus (default: until the topics settle)");
  command.number("--doc-passes", settings.doc_passes, "Passes over each document (default: 10)");
  command.repeated(
      "--regularizer", "SPEC",
      [&](const std::string& text) { settings.regularizers.push_back(parse_regularizer(text)); },
      "Such as '0.1 SparsePhi #t1,t2 @text' or '90% SparseTheta'; may be repeated");
  command.option(
      "--seed", "N",
      [&](const std::string& text) {
        settings.seed = static_cast<std::uint64_t>(parse_integer(text, "--seed", 0, kNoLimit));
      },
      "The random seed (default: 1)");
}

}  // namespace topicsmith::cli
