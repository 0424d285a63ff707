#include "dispatch.h"

#include <CLI/CLI.hpp>

#include "description.h"
#include "flags.h"
#include "topicsmith/base/parallel.h"
#include "topicsmith/base/strings.h"
#include "topicsmith/base/system/environment.h"
#include "topicsmith/kernels/simd.h"

namespace topicsmith::cli {
namespace {

// CLI11 takes "[a,b]" for a list. An argument cannot hold a NUL, so one after the bracket hides it.
std::string shielded(const std::string& text) { return text.ends_with(']') ? text + '\0' : text; }
std::string unshielded(const std::string& text) { return text.substr(0, text.find('\0')); }

std::string summary_of(const Command& command) {
  return std::string(command.summary.empty() ? find_operation(command.forms[0].operation)->summary : command.summary);
}

/// Gives CLI11 the flags of a command's forms, and then tells which form was typed.
class CommandParser {
 public:
  CommandParser(const Command& command, CLI::App& app) : command_(command), app_(app) {
    workspace_ = app.add_option(std::string(command.workspace), "The workspace folder");
    workspace_->required(command.needs_workspace);
    workspace_->type_name(workspace_->get_positional() ? "" : "WS");
    std::vector<std::string_view> examples = split(command.example, "\n");
    for (const Form& form : command.forms) {
      add_form(form);
      if (form.operation.empty()) continue;
      for (const std::string_view line : split(find_operation(form.operation)->example, "\n")) {
        if (split(line).at(1) == command.name && std::ranges::count(examples, line) == 0) examples.push_back(line);
      }
    }
    json_ = app.add_flag("--json")->description("Print the result as JSON");
    app.footer(fmt::format("Example:\n  {}", fmt::join(examples, "\n  ")));
  }

  /// CLI11 would take the query -neural for an option, and ++ for the end of the command, but not after a space.
  [[nodiscard]] bool is_dashed_query(std::string_view before, std::string_view word) const {
    constexpr std::string_view kNameLetters = "abcdefghijklmnopqrstuvwxyz0123456789-_";
    if (std::ranges::none_of(bound_, [](const Bound& bound) { return bound.flag.spelling == "QUERY"; })) return false;
    const auto option = [&](std::string_view flag) {
      return flag.starts_with('-') ? app_.get_option_no_throw(std::string(flag)) : nullptr;
    };
    if (const CLI::Option* last = option(before); last != nullptr && last->get_expected_min() > 0) return false;
    if (!word.starts_with('-')) return word == "++";
    // A mistyped long option stays an error, and -k20 is an option with its value.
    const std::string_view name = word.substr(0, word.find('='));
    if (word.starts_with("--") && !word.starts_with("---"))
      return name.find_first_not_of(kNameLetters) != std::string_view::npos;
    return option(word.substr(0, 2)) == nullptr || (word.size() > 2 && !parse_count(word.substr(2)));
  }

  /// After parsing.
  const Form& read(Console& console) const {
    const Form& form = chosen_form();
    if (workspace_->count() > 0) {
      console.workspace = unshielded(workspace_->results().at(0));
      if (console.workspace.empty()) throw UsageError("the workspace's name is empty");
    }
    console.json = json_->count() > 0;
    for (const Bound& bound : bound_) {
      if (bound.option->count() == 0) continue;
      require_in(form, bound);
      if (bound.form != &form) continue;
      if (console.has(bound.flag.key)) throw UsageError(bound.flag.spelling + " contradicts another option");
      std::vector<std::string>& typed = console.typed[bound.flag.key];
      for (const std::string& text : bound.option->results()) typed.push_back(unshielded(text));
      if (!bound.flag.value.empty()) typed = {bound.flag.value};
    }
    if (std::ranges::count(std::array{console.json, console.has("--csv"), console.has("--trec")}, true) > 1)
      throw UsageError("give only one of --json, --csv and --trec");
    return form;
  }

 private:
  struct Bound {
    const Form* form;
    Flag flag;
    const CLI::Option* option;  // forms share the options that they spell alike
  };

  void add_form(const Form& form) {
    CLI::App* step = &app_;
    if (is_step(form)) {
      app_.require_subcommand(0, 1);
      step = app_.add_subcommand(std::string(form.chosen_by), std::string(find_operation(form.operation)->summary));
      step->fallthrough();
    }
    for (Flag flag : flags_of(form)) {
      if (form.chosen_by.starts_with('-') && flag.spelling != form.chosen_by)
        flag.help = fmt::format("[with {}] {}", form.chosen_by, flag.help);
      CLI::App& app = flag.group == "common" ? app_ : *step;
      const CLI::Option* known = app.get_option_no_throw(flag.shortest());
      bound_.push_back({&form, flag, known != nullptr ? known : add_flag(app, flag)});
    }
  }

  static CLI::Option* add_flag(CLI::App& app, const Flag& flag) {
    CLI::Option* option = flag.value.empty()
                              ? app.add_option(flag.spelling, flag.help)->type_name(flag.label)
                              : app.add_flag(flag.spelling)->description(flag.help)->disable_flag_override();
    if (flag.is_repeated) option->take_all();
    if (flag.is_repeated && flag.is_positional()) option->expected(1, -1)->allow_extra_args();
    if (!flag.group.empty() && flag.group != "common") option->group("Options of " + flag.group);
    return option;
  }

  [[nodiscard]] bool is_chosen(const Form& form) const {
    if (is_step(form)) return app_.got_subcommand(std::string(form.chosen_by));
    const auto is_typed = [&](const Bound& bound) {
      const bool matters = form.is_bare ? bound.flag.group != "common" : bound.flag.spelling == form.chosen_by;
      return matters && bound.option->count() > 0;
    };
    return std::ranges::any_of(bound_, is_typed) != form.is_bare;
  }

  [[nodiscard]] const Form& chosen_form() const {
    const auto found = std::ranges::find_if(command_.forms, [&](const Form& form) { return is_chosen(form); });
    return found != command_.forms.end() ? *found : command_.forms[0];
  }

  void require_in(const Form& form, const Bound& typed) const {
    const auto is_its = [&](const Bound& own) { return own.form == &form && own.option == typed.option; };
    if (std::ranges::any_of(bound_, is_its)) return;
    if (typed.form->operation == form.operation && is_step(form))
      throw UsageError(fmt::format("put {} after {}", typed.flag.shortest(), form.chosen_by));
    throw UsageError(form.chosen_by.empty()
                         ? fmt::format("{} goes with {}", typed.flag.shortest(), typed.form->chosen_by)
                         : fmt::format("{} does not go with {}", typed.flag.shortest(), form.chosen_by));
  }

  const Command& command_;
  CLI::App& app_;
  CLI::Option* workspace_;
  CLI::Option* json_;
  std::vector<Bound> bound_;
};

void run(const Form& form, Console& console) {
  console.spell = command_speller(&form);
  if (form.adjust != nullptr) form.adjust(console);
  const auto call = prepare_call(find_operation(form.operation));
  auto typed = console.typed;
  std::erase_if(typed, [](const auto& entry) { return entry.first.starts_with('-'); });
  set_from_typed(call->options, typed);
  if (form.instead != nullptr) {
    with_threads(call->threads.value_or(0), [&] { form.instead(console); });
    return;
  }

  const auto print = [&](Result& result) {
    console.notes(std::exchange(result.notes, {}));
    if (console.json) {
      result.write_json(result, console.spell, [&](std::string_view piece) { console.write(piece); });
      console.write("\n");
      console.notes(result.notes);
    }
    form.print(console, result.value);
  };
  Service(console.workspace).run(*call, print, console.context());
}

}  // namespace

void dispatch(int argc, char** argv, Console& console) {
  if (const auto target = environment_variable("TOPICSMITH_SIMD")) kernels::use_simd_target(*target);
  const std::string name = argc > 1 ? argv[1] : "";
  if (name == "--describe") {
    console.write(describe_fronts());
    return;
  }

  CLI::App app("Topicsmith turns documents into topics that you can read and search.", "topicsmith");
  app.set_version_flag("--version",
                       fmt::format("topicsmith {} ({})", TOPICSMITH_VERSION, kernels::current_simd_target()));
  app.require_subcommand(0, 1);
  app.get_formatter()->column_width(34);
  app.footer(
      "Example:\n  topicsmith build posts.jsonl -o news --topics 50\n  topicsmith topics news\n"
      "  topicsmith search news --file query.txt");
  std::optional<CommandParser> parser;
  for (const Command& command : all_commands()) {
    CLI::App* own = app.add_subcommand(std::string(command.name), summary_of(command));
    if (command.name == name) parser.emplace(command, *own);
  }

  std::vector<std::string> reversed;
  for (int i = argc - 1; i > 0; --i)
    reversed.push_back((parser && parser->is_dashed_query(argv[i - 1], argv[i]) ? " " : "") + shielded(argv[i]));
  try {
    app.parse(reversed);
  } catch (const CLI::Success& request) {
    app.exit(request);
    return;
  } catch (const CLI::ParseError& error) {
    if (!parser) throw UsageError("unknown command " + quote(name) + ". See: topicsmith --help");
    throw UsageError(fmt::format("{}. See: topicsmith {} --help", error.what(), name));
  }
  if (!parser) throw UsageError("name a command. See: topicsmith --help");
  run(parser->read(console), console);
}

}  // namespace topicsmith::cli
