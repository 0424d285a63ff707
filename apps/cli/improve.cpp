#include "command.h"
#include "edit_printing.h"
#include "options.h"
#include "topicsmith/base/strings.h"

namespace topicsmith::cli {

void define_improve(Command command) {
  struct Arguments {
    std::string workspace;
    ImproveSettings settings;
    std::optional<int> rounds;
    std::optional<int> added;
    std::optional<int> seed;
  };
  const auto arguments = std::make_shared<Arguments>();
  ImproveSettings& settings = arguments->settings;
  command.workspace(arguments->workspace);
  command.number("--rounds", arguments->rounds, "Rounds of training (default: 1)");
  command.number("--add", arguments->added, "More topics to look for, as after import --append");
  command.number("--level", settings.level, "The level, from 1 (default: the finest)");
  command.flag("--auto", settings.automatic, "Let a score mark the topics that you have not");
  add_yardstick_options(command, settings.itar.judged_by, [&](Cut cut) { settings.good = cut; }, "80%");
  command.option(
      "--bad", "X|P%", [&](const std::string& text) { settings.bad = Cut::parse(text, "--bad"); },
      "and bad up to this one (default: 20%)");
  command.flag(
      "--unguarded", [&] { settings.itar.guarded = false; },
      "With --auto, seek good topics even at a cost to the model's NPMI and TopLen");
  command.option(
      "--method", "M", [&](const std::string& text) { settings.itar.kind = parse_itar_kind(text); },
      "itar2 (default), itar, or fix, which only keeps the good topics");
  command.option(
      "--strength", "X", [&](const std::string& text) { settings.itar.strength = parse_number(text).value_or(-1); },
      "Push X times as hard away from the good and the bad (default: 1)");
  command.option(
      "--restart", "P%",
      [&](const std::string& text) {
        const Amount amount = Amount::parse(text, "--restart");
        settings.itar.restart = amount.is_share ? amount.value : -1;
      },
      "Unmarked topics that each round starts anew; the rest go on from where they are");
  command.flag("--random-start", settings.itar.random_start,
               "Start those from noise, not from documents that the other topics miss");
  command.number("--seed", arguments->seed, "Another number gives other starts");
  command.example("topicsmith improve news\n  topicsmith improve news --auto --rounds 10");
  command.run([arguments](Console& console) {
    arguments->settings.itar.rounds = arguments->rounds.value_or(1);
    arguments->settings.itar.added = static_cast<std::size_t>(arguments->added.value_or(0));
    arguments->settings.seed = arguments->seed;
    print_report(console, improve(arguments->workspace, arguments->settings, console.context()), print_edit);
  });
}

}  // namespace topicsmith::cli
