#include "options.h"

#include <limits>

#include "topicsmith/base/memory.h"
#include "topicsmith/base/strings.h"
#include "topicsmith/measures/catalogue.h"
#include "topicsmith/workspace/config.h"

namespace topicsmith::cli {
namespace {

constexpr std::int64_t kNoLimit = std::numeric_limits<std::int64_t>::max();

Command::Setter store_documents(std::optional<Amount>& target, const std::string& name) {
  return [&target, name](const std::string& text) { target = parse_document_count(text, name); };
}

void add_transaction_options(Command& command, TransactionOptions& options) {
  command.option("--client", "FIELD", store(options.columns.client), "Transactions: the column with the client");
  command.option("--code", "FIELD", store(options.columns.code), "with what was bought, such as a merchant category");
  command.option("--amount", "FIELD", store(options.columns.amount), "with the money spent");
  command.option("--quantity", "FIELD", store(options.columns.quantity), "and with a number to multiply that by");
  command.option("--clients", "FILE", store(options.clients.path),
                 "A table of the clients' attributes, for --modality and --where");
  command.option(
      "--decimal", "point|comma", [&](const std::string& text) { options.decimal = parse_decimal_mark(text); },
      "How to read 1,234, where no other amount tells");
  command.option(
      "--spending", "positive|negative", [&](const std::string& text) { options.negative = parse_spending_sign(text); },
      "The sign of a purchase (default: that of most rows)");
}

void add_profile_options(Command& command, TransactionOptions& options) {
  ProfileRules& rules = options.rules;
  command.option("--groups", "FILE", store(options.groups.path), "A table of codes and their readable groups");
  command.option(
      "--weight", "count|log|amount", [&](const std::string& text) { rules.weight = parse_purchase_weight(text); },
      "What a purchase weighs (default: count)");
  command.flag("--bands", rules.bands, "Also train on whether amounts are low, middle or high for their code");
  command.flag("--linked", rules.linked, "Tie each purchase's code, band and weekday to one topic");
  command.option(
      "--per", "PERIOD", [&](const std::string& text) { rules.per = parse_period(text); },
      "A profile for each client and week, month, quarter or year");
  command.repeated("--exclude", "CODE", append(rules.excluded),
                   "Leave out a code or group, such as cash; may be repeated");
  command.number("--min-purchases", rules.min_purchases, "A client with fewer is flagged as thin (default: 10)");
}

void add_table_options(Command& command, InputOptions& input) {
  command.option(
      "--delimiter", "C", [&](const std::string& text) { input.delimiter = parse_delimiter(text); },
      "What divides a table's cells (default: from its first rows)");
  command.flag("--no-header", [&] { input.header = false; }, "The table has no header; its columns are named 1, 2, …");
  command.flag("--no-quotes", [&] { input.quotes = false; }, "Quotation marks in the table are only text");
  command.option(
      "--list-separator", "S", [&](const std::string& text) { input.list_separator = text == "none" ? "" : text; },
      "What divides the tags in a --modality cell, or none (default: | ; or , if the column has it)");
}

}  // namespace

void add_input_options(Command& command, InputOptions& input) {
  command.inputs(input.paths, "Files, folders, or zip or tar archives, compressed or not; - is standard input");
  command.option(
      "--format", "F", [&](const std::string& text) { input.format = parse_input_format(text); },
      "jsonl, csv, lines, text, transactions, mallet, vw, topicnet, uci, mm, lda-c or batches (default: from each "
      "file's name and "
      "start)");
  command.option("--encoding", "E", store(input.encoding), "The files' encoding, such as cp1251 (default: utf-8)");
  command.repeated("--text", "FIELD", append(input.fields.text),
                   "A field with prose, read after the title (default: text); may be repeated");
  command.option("--id", "FIELD", store(input.fields.id), "The field with the document's id (default: id)");
  command.option("--id-prefix", "TEXT", store(input.id_prefix), "Put this before every id");
  command.option(
      "--split", "WORDS",
      [&](const std::string& text) {
        input.split = static_cast<int>(parse_integer(text, "--split", 5, std::numeric_limits<int>::max()));
      },
      "Cut documents into passages of about this many words, such as 200");
  add_table_options(command, input);
  command.flag("--no-ids", [&] { input.ids = false; }, "The Vowpal Wabbit lines have no ids");
  command.option("--vocab", "FILE", store(input.vocabulary),
                 "The words of a UCI, Matrix Market or LDA-C file, or none (default: found beside it)");
  command.flag("--zero-based", input.zero_based, "That file numbers its words from 0");
  command.flag("--transpose", input.transpose, "That file has documents as its columns");
  add_transaction_options(command, input.transactions);
}

void add_import_options(Command& command, ImportSettings& settings, std::string& workspace) {
  command.required("-o,--output", "WS", workspace, "The workspace: a new or empty folder");
  add_input_options(command, settings.input);
  add_modality_option(command, settings.modalities);
  command.option("--date", "FIELD", store(settings.input.fields.date),
                 "The field with the document's date (default: date)");
  command.option(
      "--date-order", "dmy|mdy", [&](const std::string& text) { settings.input.date_order = parse_date_order(text); },
      "How to read 1/2/2024, where no other date tells");
  command.option("--language", "L", store(settings.language),
                 "Stop words and stems of this language, or none (default: English and Russian)");
  command.repeated("--stop-words", "FILE", append(settings.stop_words), "More words to leave out; may be repeated");
  command.flag(
      "--no-default-stop-words", [&] { settings.default_stop_words = false; }, "Keep the language's own stop words");
  command.option("--lemmas", "FILE", store(settings.lemmas),
                 "A table of forms and their lemmas, used before the stemmer");
  command.option("--min-df", "N|P%", store_documents(settings.filter.min_df, "--min-df"),
                 "Train on words that are in at least this many documents");
  command.option("--max-df", "N|P%", store_documents(settings.filter.max_df, "--max-df"), "and in at most this many");
  command.option(
      "--max-words", "N",
      [&](const std::string& text) { settings.filter.max_words = parse_integer(text, "--max-words", 1, kNoLimit); },
      "and on no more than the N commonest of those");
  command.flag("--no-phrases", [&] { settings.phrases = false; }, "Do not look for phrases of two and three words");
  add_profile_options(command, settings.input.transactions);
  command.option("--dictionary", "FILE", store(settings.dictionary),
                 "Train only on the tokens of this BigARTM dictionary");
  command.option("--cooc", "FILE", store(settings.cooccurrences),
                 "BigARTM's co-occurrences, for ImproveCoherence and Biterms");
  command.option("--load-model", "PATH", store(settings.model),
                 "Use a BigARTM model, or any Φ as CSV, in place of training");
  command.flag("--append", settings.append, "Add to the documents that the workspace holds");
  command.flag("--force", settings.replace, "Replace the documents that the workspace holds");
}

void add_modality_option(Command& command, std::vector<ModalityChoice>& modalities) {
  command.repeated(
      "--modality", "NAME[:WEIGHT]",
      [&](const std::string& text) { modalities.push_back(ModalityChoice::parse(text)); },
      "Train on this field or modality; tags:2 doubles its counts, tags:50% makes it weigh half as much as the words");
}

void add_hits_option(Command& command, std::size_t& hits, const std::string& help) {
  const auto set = [&hits](const std::string& text) {
    hits = static_cast<std::size_t>(parse_integer(text, "-k", 1, std::numeric_limits<int>::max()));
  };
  command.option("-k", "N", set, help);
}

void add_topics_option(Command& command, std::vector<int>& topics, const std::string& help) {
  const auto set = [&topics](const std::string& text) {
    topics.clear();
    for (const std::string_view count : split(text, ","))
      topics.push_back(static_cast<int>(parse_integer(std::string(count), "--topics", 1, kMaxTopics)));
    if (topics.empty()) throw UsageError("--topics takes a number, or one for each level");
  };
  command.option("--topics", "N[,N...]", set, help);
}

void add_train_options(Command& command, TrainSettings& settings, const std::function<void()>& topics) {
  command.option(
      "--config", "FILE",
      [&](const std::string& path) {
        // Declared first, so it is applied first and the other options override it.
        settings = read_config(path);
      },
      "Training settings in TOML; the options here override it");
  if (topics) {
    topics();
  } else {
    add_topics_option(command, settings.topics,
                      "Subject topics, or those of each level of a tree (default: from the corpus's size)");
  }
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
  command.flag("--dense", settings.dense, "Take no short cuts: every topic of every document, and all its passes");
  command.option(
      "--memory", "SIZE", [&](const std::string& text) { settings.memory = parse_size(text, "--memory"); },
      "The most memory to train in, such as 8G (default: 80% of the machine's or the container's)");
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

void add_yardstick_options(Command& command, TopicMeasure& judged_by, const std::function<void(Cut)>& set_good,
                           const std::string& usual) {
  command.option(
      "--measure", "NAME", [&](const std::string& text) { judged_by.measure = find_measure(text).name; },
      "What topics are scored by: ppmi (default), npmi, c_v, toplen, segment_weight and the like");
  command.option(
      "--good", "X|P%", [set_good](const std::string& text) { set_good(Cut::parse(text, "--good")); },
      "A topic is good from this score, or this percentile of base models' topics (default: " + usual + ")");
}

void add_plot_options(Command& command, PageFile& file) {
  command.flag("--force", file.replace, "Replace the file of --plot");
  command.option(
      "--plot", "FILE",
      [&](const std::string& path) {
        file.path = path;
        file.check();
      },
      "Also write the plots as one page, such as plots.html");
}

void add_checkpoint_option(Command& command, TrainSettings& settings) {
  command.number("--checkpoint-every", settings.checkpoint_every,
                 "Seconds between checkpoints, from which the same command goes on if it is stopped (default: 60)");
}

}  // namespace topicsmith::cli
