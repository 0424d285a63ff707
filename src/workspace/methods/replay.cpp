#include "topicsmith/workspace/methods/replay.h"

#include <fmt/core.h>

#include <set>

#include "topicsmith/store/parts.h"
#include "topicsmith/store/settings_json.h"
#include "topicsmith/text/printable.h"
#include "topicsmith/workspace/calls/recording.h"
#include "topicsmith/workspace/calls/shared_options.h"
#include "topicsmith/workspace/methods/command_lines.h"
#include "topicsmith/workspace/methods/wording.h"
#include "topicsmith/workspace/settings/settings_text.h"

namespace topicsmith {
namespace {

constexpr const char* kSettingsFile = "settings.toml";
constexpr const char* kUnknownInput = "INPUT";

/// The settings file has the first import and the last training. The commands are one `build` where that is all that
/// the model depends on, and otherwise the history: a topic's id, its bans and its marks outlast a training.
class Replay {
 public:
  Replay(const Workspace& workspace, const Lineage& lineage, Methods& methods)
      : workspace_(workspace),
        lineage_(lineage),
        methods_(methods),
        about_(workspace.corpus().description),
        first_(lineage.first_import),
        training_(lineage.training) {
    const std::string root = workspace.snapshot().root.native();
    again_ = std::string(trim(workspace_name(root), "-")) + "-again";
    run_line(fmt::format("topicsmith info {} {} > {}", shell_word(root), dashed("settings"), kSettingsFile));
  }

  void write() {
    methods_.settings = settings_text();
    remark_on_program();
    if (!needs_only_one_build()) {
      replay(steps_to_replay());
      return;
    }
    const bool is_renumbered = std::ranges::any_of(std::views::iota(std::size_t{0}, training_),
                                                   [&](std::size_t number) { return lineage_.makes_model(number); });
    if (is_renumbered) remark("The topics will be the same, but numbered from t1: here they kept earlier models' ids.");
    run_first_import("build", false);
    for (const std::size_t number : lineage_.path) {
      if (number > training_) run_step(number);
    }
  }

 private:
  [[nodiscard]] const std::string& command(std::size_t number) const { return lineage_.step(number).command; }

  [[nodiscard]] bool path_has(std::size_t after, std::size_t before, FunctionRef<bool(std::size_t)> is_wanted) const {
    return std::ranges::any_of(
        lineage_.path, [&](std::size_t number) { return number > after && number < before && is_wanted(number); });
  }

  /// `train` limits ready-made tokens to the modalities that it names, and `build` adds those to the import's.
  [[nodiscard]] bool can_build_at_once() const {
    const bool names_both = !about_.analyzer.prose && !about_.profiling && !about_.modalities.empty() &&
                            !workspace_.model_info().settings.modalities.empty();
    const bool leaves_out = path_has(
        first_, training_ + 1, [&](std::size_t number) { return lineage_.options(number).contains("leave_out"); });
    return training_ == first_ || (training_ > first_ && command(training_) == "train" && !names_both && !leaves_out);
  }

  [[nodiscard]] bool needs_only_one_build() const {
    const auto changes_documents = [&](std::size_t number) {
      return is_one_of(command(number), "build import remove erase");
    };
    const auto has_bans = [](const Level& level) {
      return std::ranges::any_of(level.topics, [](const Topic& topic) { return !topic.banned.empty(); });
    };
    const std::optional<std::size_t> before = lineage_.parent(first_);
    return can_build_at_once() && is_one_of(command(training_), "build import train") &&
           is_one_of(command(first_), "build import") && (!before || lineage_.step(*before).documents > 0) &&
           std::ranges::none_of(workspace_.model().levels, has_bans) &&
           !path_has(first_, training_, changes_documents) &&
           !path_has(training_, lineage_.path.back() + 1, std::not_fn(changes_documents));
  }

  /// A step that was taken back has still used up the numbers of its topics, its marks and its model.
  [[nodiscard]] std::set<std::size_t> steps_to_replay() const {
    const bool names_others = path_has(0, lineage_.path.back() + 1, [&](std::size_t number) {
      const Json given = lineage_.options(number);
      return is_one_of(command(number), "use rename") ||
             (command(number) == "mark" && given.is_object() &&
              given.value("topics", Json()).dump().find('m') != std::string::npos);
    });
    std::set<std::size_t> steps(lineage_.path.begin(), lineage_.path.end());
    for (std::size_t number = 0; number < lineage_.path.back(); ++number) {
      const bool matters = lineage_.makes_model(number) ? names_others || command(number) != "ban"
                                                        : names_others && command(number) == "mark";
      for (std::optional<std::size_t> at = number; matters && at && steps.insert(*at).second;)
        at = lineage_.parent(*at);
    }
    return steps;
  }

  void replay(const std::set<std::size_t>& steps) {
    std::map<std::size_t, std::size_t> replayed;  // a step's number in the new history
    std::optional<std::size_t> last;
    for (auto next = steps.begin(); next != steps.end(); ++next) {
      const std::optional<std::size_t> parent = lineage_.parent(*next);
      if (parent && parent != last) {
        remark("What is taken back here used up numbers of topics or models, which the later steps go by.");
        run("undo", {{"to", replayed.at(*parent)}});
      }
      const auto after = std::next(next);
      const bool trains_next = command(*next) == "import" && after != steps.end() && *after == training_ &&
                               lineage_.parent(training_) == first_;
      if (*next == first_ && is_one_of(command(first_), "build import")) {
        const bool builds = first_ == training_ || (trains_next && can_build_at_once());
        run_first_import(builds ? "build" : "import", parent && lineage_.step(*parent).documents > 0);
        replayed[first_] = steps_;
        if (builds && first_ != training_) ++next;
        if (!builds && command(first_) == "build" && !lineage_.model(first_).info.source)
          run("train", training_options(first_));
      } else {
        run_step(*next);
      }
      replayed[*next] = steps_;
      last = *next;
    }
  }

  [[nodiscard]] Json training_options(std::size_t number) const {
    return training_keys(settings_as_trained(lineage_.model(number).info));
  }

  [[nodiscard]] std::string settings_text() const {
    const ModelAsRun run = model_as_run(workspace_.model_info(), workspace_.model());
    const ModelInfo trained = lineage_.model(training_).info;
    TrainSettings settings = run.settings;
    settings.topics = settings_as_trained(trained).topics;
    settings.damp_counts = workspace_.model_info().settings.damp_counts;
    settings.keep_repeats = workspace_.model_info().settings.keep_repeats;
    Json keys = Json::object();
    if (!run.source) {
      settings.background = trained.levels.front().background;
      keys = {{"model", settings.model}, {"topics", settings.topics}, {"seed", settings.seed}};
    }
    keys.update(training_keys(settings));

    std::string text =
        fmt::format("# For: topicsmith build {} -o WS {} {}\n", kUnknownInput, dashed("config"), kSettingsFile);
    if (!needs_only_one_build())
      text +=
          fmt::format("# More steps led to this model, and `topicsmith info WS {}` lists them.\n", dashed("methods"));
    text += toml_lines(keys);
    std::vector<std::string> added;
    for (const RegularizerSpec& spec : run.recipe) {
      const std::string line = "#   " + regularizer_in_words(spec) + "\n";
      if (std::ranges::count(added, line) == 0) added.push_back(line);
    }
    if (!added.empty()) text += "# This kind of model adds these regularisers by itself:\n" + join(added, "");

    Json reading = lineage_.options(first_);
    if (reading.is_null() || !is_one_of(command(first_), "build import")) reading = import_keys(about_);
    for (const std::string_view name : split(kOptionsOfOneImport)) reading.erase(std::string(name));
    reading.erase(kDefaultTopicsKey);
    if (!run.source) reading.erase("modalities");  // which may have the weight of the vectors too
    if (!about_.modalities.empty()) reading["modalities"] = modality_texts(about_.modalities);
    if (!reading.empty()) text += "\n[import]  # read by build and import, and not by train\n" + toml_lines(reading);
    return text;
  }

  void remark_on_program() {
    const Invocation now = Invocation::current();
    std::set<std::string> others;
    for (const std::size_t number : lineage_.path) {
      const Invocation& call = lineage_.revision(number).call;
      if (number < first_ || command(number) == "erase") continue;
      if (call.version.empty()) {
        others.insert("by an earlier version of Topicsmith");
      } else if (call.version != now.version) {
        others.insert("by Topicsmith " + printable(call.version));
      } else if (call.instructions != now.instructions) {
        others.insert("on a processor with " + printable(call.instructions));
      }
    }
    if (about_.analyzer.prose && (about_.analyzer.has_other_stems() || about_.analyzer.edition != kWordRules))
      others.insert("with other rules for words");
    if (!others.empty())
      remark(fmt::format("The run was made {}, so the result may differ.",
                         listed(std::vector(others.begin(), others.end()))));
  }

  /// What the lines cannot give a step.
  void remark_on_attachments(std::size_t number) {
    std::vector<std::string> attached = lineage_.revision(number).call.attached;
    std::ranges::transform(attached, attached.begin(), printable);
    if (attached.empty()) return;
    remark(
        fmt::format("Python gave the next command its {}, which no file can keep. Run it there, with the same and "
                    "these options.",
                    listed(attached)));
  }

  [[nodiscard]] Json paths_of(std::size_t number) const {
    const Json given = lineage_.options(number);
    return given.contains("paths") ? given["paths"] : Json::array({kUnknownInput});
  }

  void run_first_import(std::string_view operation, bool replaces) {
    remark_on_attachments(first_);
    if (operation == "build" && first_ != training_) remark_on_attachments(training_);
    if (lineage_.options(first_).is_null()) {
      std::vector<std::string> lacking{"the input"};
      const bool has_tables = about_.info.dictionary || about_.info.cooccurrences || about_.profiling;
      if (about_.analyzer.lexicon) lacking.emplace_back("your own stop words or lemmas");
      if (about_.info.vectors && !about_.info.vectors->encoder) lacking.emplace_back("your own vectors");
      if (about_.info.own_tokenizer || workspace_.model_info().own_regularizer)
        lacking.emplace_back("your own functions");
      if (has_tables || workspace_.model_info().source) lacking.emplace_back("any other files that were read");
      remark(fmt::format("The workspace has no record of {}, so give the same again.", listed(lacking)));
    }
    Json options{{"paths", paths_of(first_)}, {"config", kSettingsFile}, {"force", replaces}};
    if (!lineage_.options(first_).contains("paths") && lineage_.options(first_).contains("load_model"))
      options.erase("paths");
    run(operation, options);
  }

  /// Why it cannot be run again; empty if it can.
  [[nodiscard]] std::string_view obstacle(std::size_t number) const {
    if (command(number) == "erase")
      return "documents were erased, with every record of them and of the earlier options";
    if (lineage_.step(number).summary == "on a cluster") return "it ran on a cluster";
    if (lineage_.options(number).is_null() && command(number) != "train") return "its options are not on record";
    const std::string& operation = lineage_.revision(number).call.operation;
    return operation.empty() || find_operation(operation) != nullptr ? "" : "this version lacks it";
  }

  void run_step(std::size_t number) {
    if (const std::string_view reason = obstacle(number); !reason.empty()) {
      remark(fmt::format("Step {} ({}) cannot be repeated: {}. The result will differ.", number + 1,
                         printable(command(number)), reason));
      return;
    }
    remark_on_attachments(number);
    const Invocation& call = lineage_.revision(number).call;
    if (command(number) == "train") {
      Json options = number == training_ ? Json{{"config", kSettingsFile}} : training_options(number);
      if (const Json given = lineage_.options(number); given.contains("leave_out"))
        options["leave_out"] = given["leave_out"];
      run("train", options);
      return;
    }
    Json options = is_one_of(call.operation, "build bank_use") ? training_options(number) : Json::object();
    options.update(lineage_.options(number));
    if (std::ranges::count(call.attached, "documents") > 0) options["paths"] = paths_of(number);
    if (options.value("append", false)) {  // the first import has fixed these, and would not know them as words
      for (const char* name : {"stop_words", "more_stop_words", "lemmas"}) options.erase(name);
    }
    run(call.operation, options);
  }

  void run(std::string_view operation, const Json& options) {
    const std::string stem = fmt::format("{}-step-{}", again_, ++steps_);
    for (std::string& line : command_lines(operation, again_, options, stem)) run_line(std::move(line));
  }

  void run_line(std::string line) { methods_.commands.push_back(std::move(line)); }
  void remark(const std::string& text) { run_line("# " + text); }

  const Workspace& workspace_;
  const Lineage& lineage_;
  Methods& methods_;
  const CorpusDescription& about_;
  std::size_t first_;
  std::size_t training_;
  std::string again_;      // the new workspace
  std::size_t steps_ = 0;  // that it has so far
};

}  // namespace

void write_replay(const Workspace& workspace, const Lineage& lineage, Methods& methods) {
  Replay(workspace, lineage, methods).write();
}

}  // namespace topicsmith
