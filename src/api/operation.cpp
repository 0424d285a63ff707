#include "topicsmith/api/operation.h"

#include "topicsmith/base/strings.h"
#include "topicsmith/workspace/config.h"

namespace topicsmith {

InputOptions input_of(Arguments& arguments, const Attachments& attachments) {
  InputOptions input{arguments.paths("paths"), attachments.documents, attachments.token_lists, attachments.tokenizer};
  arguments.parse("format", input.format, parse_input_format);
  input.encoding = arguments.text("encoding");
  input.fields.text = arguments.texts("text");
  input.fields.id = arguments.text("id");
  input.id_prefix = arguments.text("id_prefix").value_or("");
  input.split = arguments.integer("split", 5);
  arguments.parse("delimiter", input.delimiter, parse_delimiter);
  input.header = arguments.flag("header", true);
  input.quotes = arguments.flag("quotes", true);
  input.list_separator = arguments.text("list_separator");
  input.ids = arguments.flag("has_ids", true);
  input.vocabulary = arguments.path("vocab");
  input.zero_based = arguments.flag("zero_based");
  input.transpose = arguments.flag("transpose");
  TransactionOptions& transactions = input.transactions;
  transactions.columns = {arguments.text("client"), arguments.text("code"), arguments.text("amount"),
                          arguments.text("quantity")};
  transactions.clients = {arguments.path("clients"), attachments.clients};
  arguments.parse("decimal", transactions.decimal, parse_decimal_mark);
  arguments.parse("spending", transactions.negative, parse_spending_sign);
  return input;
}

ImportSettings import_settings_of(Arguments& arguments, const Attachments& attachments) {
  ImportSettings settings{input_of(arguments, attachments), arguments.text("language")};
  for (const std::string& choice : arguments.texts("modalities"))
    settings.modalities.push_back(ModalityChoice::parse(choice));
  settings.input.fields.date = arguments.text("date");
  arguments.parse("date_order", settings.input.date_order, parse_date_order);
  arguments.parse("min_df", settings.filter.min_df,
                  [](const std::string& text) { return parse_document_count(text, "min_df"); });
  arguments.parse("max_df", settings.filter.max_df,
                  [](const std::string& text) { return parse_document_count(text, "max_df"); });
  settings.filter.max_words = arguments.integer("max_words", 1);
  settings.phrases = arguments.flag("phrases", true);
  settings.stop_words = arguments.paths("stop_words");
  settings.more_stop_words = arguments.texts("more_stop_words");
  settings.default_stop_words = arguments.flag("default_stop_words", true);
  settings.lemmas = arguments.path("lemmas");
  settings.lemmatizer = attachments.lemmatizer;
  settings.dictionary = arguments.path("dictionary");
  settings.cooccurrences = arguments.path("cooc");
  settings.model = arguments.path("load_model");
  TransactionOptions& transactions = settings.input.transactions;
  transactions.groups = {arguments.path("groups"), attachments.groups};
  transactions.rules = {.bands = arguments.flag("bands"),
                        .linked = arguments.flag("linked"),
                        .min_purchases = arguments.integer("min_purchases"),
                        .excluded = arguments.texts("exclude")};
  arguments.parse("weight", transactions.rules.weight, parse_purchase_weight);
  arguments.parse("per", transactions.rules.per, parse_period);
  settings.append = arguments.flag("append");
  settings.replace = arguments.flag("force");
  return settings;
}

TrainSettings training_of(Arguments& arguments, const Attachments& attachments) {
  TrainSettings settings = parse_settings(arguments.object("training"), arguments.path("config"));
  settings.own_term = attachments.regularizer;
  return settings;
}

std::vector<Condition> conditions_of(Arguments& arguments) {
  std::vector<Condition> conditions;
  for (const std::string& text : arguments.texts("where")) conditions.push_back(Condition::parse(text));
  return conditions;
}

std::optional<PageFile> page_file_of(Arguments& arguments, const std::string& key) {
  const std::optional<std::string> path = arguments.path(key);
  if (!path) return std::nullopt;
  PageFile file{*path, arguments.flag("force")};
  file.check();
  return file;
}

std::optional<std::string> model_name_of(Call& call, const std::string& key) {
  std::optional<std::string> name = call.arguments.text(key);
  if (name && !call.service.may_name_files() && !parse_count(name->substr(name->starts_with("trial-") ? 6 : 0))) {
    throw UsageError(key + " takes a version such as 2, or a trial such as trial-12");
  }
  return name;
}

}  // namespace topicsmith
