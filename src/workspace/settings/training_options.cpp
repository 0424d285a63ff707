#include "topicsmith/base/memory.h"
#include "topicsmith/workspace/calls/shared_options.h"
#include "topicsmith/workspace/config.h"
#include "topicsmith/workspace/settings/user_tables.h"

namespace topicsmith {

void read_argument(const Argument& given, std::vector<ModalityChoice>& target) {
  if (!given.is_table()) {
    for (const Argument& item : given.items()) target.push_back(ModalityChoice::parse(item.text()));
    return;
  }
  for (const auto& [name, weight] : given.entries()) {
    ModalityChoice& choice = target.emplace_back(ModalityChoice{name});
    if (!weight.value.is_null()) choice.weight = Amount::parse(weight.text(), "the weight of " + quote(name));
  }
}

void read_argument(const Argument& given, std::vector<RegularizerSpec>& target) {
  for (const Argument& item : given.items()) {
    if (!item.is_table()) {
      target.push_back(parse_regularizer(item.text()));
    } else if (item.value.value(kFromRecipe, Json()) != true) {  // the model adds those by itself
      target.push_back(regularizer_from(item.value, item.name));
    }
  }
}

void read_argument(const Argument& given, SeededTopic& target) {
  target = read_strictly<SeededTopic>(given.value, given.name);
}

void read_argument(const Argument& given, std::optional<OnlineSettings>& target) {
  if (given.is_table()) {
    target = read_strictly<OnlineSettings>(given.value, given.name);
  } else {
    target = given.flag() ? std::optional(target.value_or(OnlineSettings())) : std::nullopt;
  }
}

namespace {

/// Texts such as "space: orbit, launch", or a table of words by the topics' names.
void read_seed_words(const Argument& given, std::vector<SeededTopic>& topics) {
  if (!given.is_table()) {
    for (const Argument& item : given.items()) topics.push_back(SeededTopic::parse(item.text()));
    return;
  }
  for (const auto& [name, words] : given.entries()) {
    SeededTopic& topic = topics.emplace_back(SeededTopic{name});
    for (const Argument& word : words.items()) topic.words.push_back(word.text());
  }
}

/// The keys of a settings file.
void declare_settings(OptionTable& add, TrainSettings& settings) {
  declare_model_settings(add, settings);
  Option& seeds = add.add("seed_words", "A topic to look for, such as 'space: orbit, launch, nasa'", {.label = "WORDS"},
                          [&](const Argument& given) { read_seed_words(given, settings.seeded_topics); });
  describe_variable(settings.seeded_topics, seeds);
  // The model does not depend on these, so they are not stored.
  add.add("memory", "The most memory to train in, such as 8G",
          {.label = "SIZE", .usual = "80% of the machine's or the container's"},
          [&](const Argument& given) { settings.memory = parse_size(given.text(), given.option()); });
  add("checkpoint_every", settings.checkpoint_every,
      "Seconds between checkpoints, from which train or build goes on if it is stopped", {.usual = "60"});
}

/// Takes it out of the file, and checks it whether or not the command imports.
Json take_import_table(Json& file) {
  Json table = file.value("import", Json::object());
  file.erase("import");
  ImportSettings unused;
  OptionTable keys;
  declare_import(keys, unused);
  for (const std::string_view name : split(kOptionsOfOneImport)) keys.remove(name);
  keys.set(table, {});
  return table;
}

}  // namespace

void read_settings(const Json& table, TrainSettings& settings) {
  OptionTable keys;
  declare_settings(keys, settings);
  keys.set(table, {});
}

void declare_config(OptionTable& add, ImportSettings* reading, TrainSettings* training) {
  const auto use = [&add, reading, training](Json file) {
    const Json imports = take_import_table(file);
    if (reading != nullptr) add.set(imports, {});
    TrainSettings unused;
    read_settings(file, training != nullptr ? *training : unused);
    if (training == nullptr) return;
    add.note_given(file);
    // As when `train` follows `import`, its weights win.
    if (reading != nullptr && !reading->modalities.empty())
      reading->modalities = merge_choices(reading->modalities, std::exchange(training->modalities, {}));
  };
  const char* help = training != nullptr
                         ? "These settings in TOML; the other options override them, and add to the lists"
                         : "A settings file, whose table [import] holds these options; the others override them";
  add.add("config", help, kFile, [use](const Argument& given) { read_toml(file_source(given.text(), {}), use); })
      .is_read_first = true;
}

void declare_training(OptionTable& add, TrainSettings& settings, ImportSettings* reading) {
  add.group("training", [&] {
    // These two come first, so that the others override them.
    declare_config(add, reading, &settings);
    const auto set_all = [&](const Argument& given) {
      read_settings(given.value, settings);
      add.note_given(given.value);
    };
    add.add("training", "The same as a JSON object", {.in_command = false}, set_all).takes_table = true;
    declare_settings(add, settings);
  });
}

TrainSettings with_attachments(TrainSettings settings, const Attachments& attachments) {
  settings.own_term = attachments.regularizer;
  return settings;
}

TrainSettings read_config(const std::string& path) { return parse_settings("{}", path); }

TrainSettings parse_settings(std::string_view json, const std::optional<std::string>& path) {
  TrainSettings settings;
  const auto use = [&](Json file) {
    (void)take_import_table(file);
    read_settings(file, settings);
  };
  if (path) read_toml(file_source(*path, {}), use);
  read_settings(Json::parse(json), settings);
  return settings;
}

}  // namespace topicsmith
