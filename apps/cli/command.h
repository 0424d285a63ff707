#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "console.h"

namespace CLI {
class App;
}

namespace topicsmith::cli {

/// Declares one command. It keeps CLI11, which is slow to compile, out of the commands' files.
/// A name without dashes is a positional argument. Setters run in the order of their declaration.
class Command {
 public:
  using Action = std::function<void(Console&)>;
  using Setter = std::function<void(const std::string&)>;

  Command(CLI::App& app, Action& chosen) : app_(&app), chosen_(&chosen) {}

  void example(const std::string& text);
  void flag(const std::string& name, bool& value, const std::string& help);
  void flag(const std::string& name, const std::function<void()>& set, const std::string& help);
  /// Given at most once.
  void option(const std::string& name, const std::string& label, const Setter& set, const std::string& help);
  void repeated(const std::string& name, const std::string& label, const Setter& add, const std::string& help);
  void number(const std::string& name, std::optional<int>& value, const std::string& help);
  void required(const std::string& name, const std::string& label, std::string& value, const std::string& help);
  void inputs(std::vector<std::string>& paths, const std::string& help);
  void workspace(std::string& path) { required("WS", "", path, "The workspace folder"); }

  void arguments(const std::string& name, std::vector<std::string>& values, const std::string& help);
  /// A command within this one, which also takes this one's options.
  Command step(const std::string& name, const std::string& summary);

  void run(Action action);

 private:
  CLI::App* app_;
  Action* chosen_;
};

/// Throws a UsageError about `name` unless the text is a whole number from `least` to `most`.
std::int64_t parse_integer(const std::string& text, const std::string& name, std::int64_t least, std::int64_t most);

/// The setter that stores the text as it is.
Command::Setter store(auto& target) {
  return [&target](const std::string& text) { target = text; };
}

inline Command::Setter append(std::vector<std::string>& target) {
  return [&target](const std::string& text) { target.push_back(text); };
}

void define_build(Command command);
void define_import(Command command);
void define_train(Command command);
void define_topics(Command command);
void define_infer(Command command);
void define_serve(Command command);
void define_report(Command command);
void define_shares(Command command);
void define_trends(Command command);
void define_drift(Command command);
void define_search(Command command);
void define_assess(Command command);
void define_score(Command command);
void define_count(Command command);
void define_tune(Command command);
void define_compare(Command command);
void define_mark(Command command);
void define_improve(Command command);
void define_merge(Command command);
void define_split(Command command);
void define_ban(Command command);
void define_bank(Command command);
void define_history(Command command);
void define_undo(Command command);
void define_prune(Command command);
void define_export(Command command);
void define_info(Command command);
void define_verify(Command command);

/// Parses the arguments and runs the command that they name. Throws a UsageError for bad arguments.
void dispatch(int argc, char** argv, Console& console);

}  // namespace topicsmith::cli
