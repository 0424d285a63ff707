#include "command.h"

#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <array>
#include <charconv>
#include <cstdlib>
#include <limits>
#include <utility>

#include "topicsmith/base/parallel.h"
#include "topicsmith/base/strings.h"
#include "topicsmith/kernels/simd.h"

namespace topicsmith::cli {
namespace {

struct Entry {
  const char* name;
  const char* summary;
  void (*define)(Command);
};

constexpr auto kCommands = std::to_array<Entry>({
    {"build", "Import documents, find their topics and index them", define_build},
    {"import", "Read documents, or another tool's model, into a workspace", define_import},
    {"train", "Train a new model on a workspace's documents", define_train},
    {"topics", "Show the topics", define_topics},
    {"search", "Find the documents about a text, a file or another document", define_search},
    {"serve", "Explore, search and correct the topics in a browser", define_serve},
    {"report", "Write the topics as one page to share", define_report},
    {"infer", "Find the topics of new documents", define_infer},
    {"shares", "Show the topics' shares by period, or by a field's values", define_shares},
    {"trends", "Show which topics are rising and falling", define_trends},
    {"drift", "Show how a topic's words differ by period or by a field", define_drift},
    {"assess", "Have people judge search results, and score the methods", define_assess},
    {"score", "Judge the model and each of its topics", define_score},
    {"count", "Look for a good number of topics", define_count},
    {"tune", "Search for good settings in stages, by a recipe", define_tune},
    {"compare", "Match two models topic by topic", define_compare},
    {"mark", "Mark topics good or bad, and name them", define_mark},
    {"improve", "Keep the good topics and retrain the rest", define_improve},
    {"merge", "Make one topic of several", define_merge},
    {"split", "Make several topics of one", define_split},
    {"ban", "Take words out of a topic", define_ban},
    {"bank", "Collect the good topics of many models", define_bank},
    {"history", "List the commands and model versions so far", define_history},
    {"undo", "Take back the last command", define_undo},
    {"prune", "Delete old steps and model versions, to free the disk", define_prune},
    {"export", "Write the model or the documents for other tools", define_export},
    {"info", "Describe a workspace", define_info},
    {"verify", "Check every stored file against its checksum", define_verify},
});

}  // namespace

void Command::example(const std::string& text) { app_->footer("Example:\n  " + text); }

void Command::flag(const std::string& name, bool& value, const std::string& help) { app_->add_flag(name, value, help); }

void Command::flag(const std::string& name, const std::function<void()>& set, const std::string& help) {
  app_->add_flag_callback(name, set, help);
}

void Command::option(const std::string& name, const std::string& label, const Setter& set, const std::string& help) {
  app_->add_option_function<std::string>(name, set, help)->type_name(label);
}

void Command::repeated(const std::string& name, const std::string& label, const Setter& add, const std::string& help) {
  app_->add_option(name, help)->type_name(label)->each(add)->take_all();
}

void Command::number(const std::string& name, std::optional<int>& value, const std::string& help) {
  const auto set = [&value, name](const std::string& text) {
    value = static_cast<int>(parse_integer(text, name, 0, std::numeric_limits<int>::max()));
  };
  option(name, "N", set, help);
}

void Command::required(const std::string& name, const std::string& label, std::string& value, const std::string& help) {
  const auto filled = [](const std::string& text) { return std::string(text.empty() ? "it is empty" : ""); };
  app_->add_option(name, value, help)->type_name(label)->required()->check(filled);
}

void Command::inputs(std::vector<std::string>& paths, const std::string& help) {
  app_->add_option("INPUT", paths, help)->type_name("")->required();
}

void Command::run(Action action) {
  // A step's callback comes before its command's.
  app_->callback([chosen = chosen_, action = std::move(action)] {
    if (!*chosen) *chosen = action;
  });
}

void Command::arguments(const std::string& name, std::vector<std::string>& values, const std::string& help) {
  app_->add_option(name, values, help)->type_name("");
}

Command Command::step(const std::string& name, const std::string& summary) {
  app_->require_subcommand(0, 1);
  return {*app_->add_subcommand(name, summary)->fallthrough(), *chosen_};
}

std::int64_t parse_integer(const std::string& text, const std::string& name, std::int64_t least, std::int64_t most) {
  const std::string_view digits = trim(text);
  std::int64_t value = 0;
  const auto [end, error] = std::from_chars(digits.begin(), digits.end(), value);
  if (error != std::errc() || end != digits.end() || value < least || value > most) {
    throw UsageError(fmt::format("{} takes a whole number from {}{}, not {}", name, least,
                                 most < std::numeric_limits<int>::max() ? fmt::format(" to {}", most) : "",
                                 quote(text)));
  }
  return value;
}

void dispatch(int argc, char** argv, Console& console) {
  if (const char* target = std::getenv("TOPICSMITH_SIMD")) kernels::use_simd_target(target);

  CLI::App app("Topicsmith turns documents into topics that you can read and search.", "topicsmith");
  app.set_version_flag("--version",
                       fmt::format("topicsmith {} ({})", TOPICSMITH_VERSION, kernels::current_simd_target()));
  app.require_subcommand(0, 1);
  app.get_formatter()->column_width(34);
  app.footer(
      "Example:\n  topicsmith build posts.jsonl -o news --topics 50\n  topicsmith topics news\n"
      "  topicsmith search news --file query.txt");
  Command::Action action;
  int threads = 0;
  for (const Entry& entry : kCommands) {
    Command command(*app.add_subcommand(entry.name, entry.summary), action);
    entry.define(command);
    command.option(
        "--threads", "N",
        [&](const std::string& text) { threads = static_cast<int>(parse_integer(text, "--threads", 1, 256)); },
        "Threads to use (default: one per core); results do not depend on it");
    command.flag("--json", console.json, "Print the result as JSON");
  }
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    app.exit(request);
    return;
  } catch (const CLI::ParseError& error) {
    if (app.get_subcommands().empty()) {
      throw UsageError("unknown command " + quote(argv[1]) + ". See: topicsmith --help");
    }
    const std::string name = app.get_subcommands().at(0)->get_name();
    throw UsageError(fmt::format("{}. See: topicsmith {} --help", error.what(), name));
  }
  if (!action) throw UsageError("name a command. See: topicsmith --help");
  with_threads(threads, [&] { action(console); });
}

}  // namespace topicsmith::cli
