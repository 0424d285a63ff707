#include "topicsmith/encoder/model_source.h"
#include "topicsmith/workspace/calls/shared_options.h"

namespace topicsmith {
namespace {

constexpr OptionRules kField{.label = "FIELD"};
constexpr OptionRules kOn{.usual = "on"};
constexpr OptionRules kOff{.usual = "off"};

/// The server takes no other, since any other name could be a folder or make it fetch anything.
bool is_more_than_usual_model(std::string_view name) { return name != "auto" && !is_usual_model(name); }

/// The setter that stores what `parse` makes of the text.
auto parsed(auto& target, auto parse) {
  return [&target, parse](const Argument& given) { target = parse(given.text()); };
}

void declare_tables(OptionTable& add, InputOptions& input) {
  add("sheet", input.sheet, "A workbook's sheet, by its name or number; * reads all that are visible",
      {.label = "NAME", .usual = "the first with a table of documents"});
  add.add("delimiter", "What divides a table's cells: one character, or tab",
          {.label = "C", .usual = "from its first rows"}, parsed(input.delimiter, parse_delimiter));
  add("header", input.header, "The table has a header; without one, its columns are named 1, 2, …", kOn);
  add("quotes", input.quotes, "Quotation marks may enclose a table's cells, and are not only text", kOn);
  add.add("list_separator", "What divides the tags in a modality's cell, or none",
          {.label = "S", .usual = "| ; or , if the column has it"},
          parsed(input.list_separator, [](const std::string& text) { return text == "none" ? "" : text; }));
}

void declare_token_files(OptionTable& add, InputOptions& input) {
  add("has_ids", input.ids, "Vowpal Wabbit lines start with an id", {.flag = "--no-ids", .usual = "on"});
  add("vocab", input.vocabulary, "The words of a UCI, Matrix Market or LDA-C file, or none",
      {.label = "FILE", .usual = "found beside it", .names_file = is_always_file});
  add("zero_based", input.zero_based, "That file numbers its words from 0", kOff);
  add("transpose", input.transpose, "That file has documents as its columns", kOff);
}

void declare_transactions(OptionTable& add, TransactionOptions& options) {
  add("client", options.columns.client, "Transactions: the column with the client", kField);
  add("code", options.columns.code, "The column with what was bought, such as a merchant category", kField);
  add("amount", options.columns.amount, "The column with the money spent", kField);
  add("quantity", options.columns.quantity, "The column with a number to multiply that by", kField);
  add("clients", options.clients.path, "A table of the clients' attributes, to train on and to filter by", kFile);
  add.add("decimal", "How to read 1,234", {.usual = "as other amounts tell", .choices = "point comma"},
          parsed(options.decimal, parse_decimal_mark));
  add.add("spending", "The sign of a purchase", {.usual = "that of most rows", .choices = "positive negative"},
          parsed(options.negative, parse_spending_sign));
}

void declare_profiles(OptionTable& add, TransactionOptions& options) {
  ProfileRules& rules = options.rules;
  add("groups", options.groups.path, "Transactions: a table of codes and their readable groups", kFile);
  add("weight", rules.weight, "What a purchase weighs", {.usual = "count"});
  add("bands", rules.bands, "Also train on whether amounts are low, middle or high for their code");
  add("linked", rules.linked, "Tie each purchase's code, band and weekday to one topic");
  add("per", rules.per, "A profile for each client and");
  add("exclude", rules.excluded, "Leave out a code or group, such as cash", {.label = "CODE"});
  add("min_purchases", rules.min_purchases, "A client with fewer is flagged as thin", {.usual = "10"});
  add("again", options.again, "Append the purchases even if the workspace has them all already");
}

void declare_words(OptionTable& add, ImportSettings& settings) {
  const auto documents = [](std::optional<Amount>& target) {
    return [&target](const Argument& given) { target = parse_document_count(given.text(), given.option()); };
  };
  constexpr OptionRules kDocuments{.label = "N|P%", .usual = "by the corpus's size"};
  add("language", settings.language, "Stop words and stems of these languages, or none",
      {.label = "L[,L...]", .usual = "those found in the text"});
  add("stop_words", settings.stop_words, "More words to leave out", kFile);
  add("more_stop_words", settings.more_stop_words, "The same, as the words themselves", {.in_command = false});
  add("default_stop_words", settings.default_stop_words, "Keep the language's own stop words");
  add("lemmas", settings.lemmas, "A table of forms and their lemmas, used before the stemmer", kFile);
  add.add("min_df", "Train on words that are in at least this many documents", kDocuments,
          documents(settings.filter.min_df));
  add.add("max_df", "Train on words that are in at most this many", kDocuments, documents(settings.filter.max_df));
  add("max_words", settings.filter.max_words, "Train on no more than the N commonest of those", {.least = 1});
  add("phrases", settings.phrases, "Do not look for phrases of two and three words");
}

}  // namespace

void declare_input(OptionTable& add, InputOptions& input) {
  static const std::string kFormats = input_format_names();
  add("paths", input.paths, "Files, folders, or zip or tar archives, compressed or not; - is standard input",
      {.flag = "INPUT", .names_file = is_always_file});
  add.group("input", [&] {
    add.add("format", "The files' format", {.usual = "from each file's name and start", .choices = kFormats},
            parsed(input.format, parse_input_format));
    add("encoding", input.encoding, "The files' encoding, such as cp1251", {.label = "E", .usual = "utf-8"});
    add("text", input.fields.text, "A field with prose, read after the title", {.label = "FIELD", .usual = "text"});
    add("id", input.fields.id, "The field with the document's id", {.label = "FIELD", .usual = "id"});
    add("id_prefix", input.id_prefix, "Put this before every id");
    add("split", input.split, "Cut documents into passages of about this many words, such as 200",
        {.label = "WORDS", .least = 5});
    add("records", input.records, "The list in a JSON file that holds the documents, such as data.items",
        {.label = "PATH", .usual = "the one that plainly does"});
    declare_tables(add, input);
    declare_token_files(add, input);
    declare_transactions(add, input.transactions);
  });
}

void declare_queries(OptionTable& add, InputOptions& input) {
  declare_input(add, input);
  Option& paths = add["paths"];
  paths.flag = "--queries";
  paths.label = "FILE";
  paths.help = "Many queries, in any format that documents may have";
}

bool has_documents(const InputOptions& input, const Attachments& attachments) {
  return !input.paths.empty() || attachments.documents || attachments.token_lists;
}

InputOptions with_attachments(InputOptions input, const Attachments& attachments) {
  if (!has_documents(input, attachments)) throw UsageError("‹paths› is missing");
  input.in_memory = attachments.documents;
  input.token_lists = attachments.token_lists;
  input.tokenizer = attachments.tokenizer;
  input.transactions.clients.in_memory = attachments.clients;
  input.transactions.groups.in_memory = attachments.groups;
  return input;
}

void declare_import(OptionTable& add, ImportSettings& settings) {
  declare_input(add, settings.input);
  add.group("import", [&] {
    add("append", settings.append, "Add to the documents that the workspace holds");
    add("replace", settings.replace_known, "With append: a known id replaces its document");
    add("force", settings.replace, "Replace the documents that the workspace holds");
    add("modalities", settings.modalities,
        "Train on this field or modality; tags:2 doubles its counts, and tags:50% makes it weigh half as much as the "
        "words",
        {.flag = "--modality", .label = "NAME[:WEIGHT]"});
    add("date", settings.input.fields.date, "The field with the document's date", {.label = "FIELD", .usual = "date"});
    add("date_order", settings.input.date_order, "How to read 1/2/2024", {.usual = "as other dates tell"});
    declare_words(add, settings);
    add("encoder", settings.encoder,
        "Sentence vectors for topics and search, by this model; without INPUT, for the documents that are there",
        {.label = "auto|NAME|FOLDER", .usual = "none", .names_file = is_more_than_usual_model});
    add("vectors", settings.vectors.file,
        "Your own sentence vectors in its place: a .npy file with a row for each document", kFile);
    declare_profiles(add, settings.input.transactions);
    add("dictionary", settings.dictionary, "Train only on the tokens of this BigARTM dictionary", kFile);
    add("cooc", settings.cooccurrences, "BigARTM's co-occurrences, for ImproveCoherence and Biterms", kFile);
    add("load_model", settings.model, "Use a BigARTM model, or any Φ as CSV, in place of training", kFile);
  });
}

ImportSettings with_attachments(ImportSettings settings, const Attachments& attachments) {
  if (!attachments.vectors.empty()) settings.vectors = attachments.vectors;
  if (!settings.only_gives_vectors() || has_documents(settings.input, attachments))
    settings.input = with_attachments(std::move(settings.input), attachments);
  settings.lemmatizer = attachments.lemmatizer;
  return settings;
}

void declare_build(OptionTable& add, ImportSettings& import_settings, TrainSettings& train_settings) {
  declare_import(add, import_settings);
  declare_training(add, train_settings, &import_settings);
  add.remove("modalities");  // the import's are trained on
}

}  // namespace topicsmith
