#include "topicsmith/workspace/score.h"

#include <algorithm>
#include <memory>

#include "command.h"
#include "options.h"
#include "printing.h"
#include "topicsmith/base/strings.h"
#include "topicsmith/text/printable.h"

namespace topicsmith::cli {
namespace {

/// The best first, by the first column.
void print_topic_scores(Console& console, ScoreReport report, bool is_card) {
  std::erase_if(report.measures, [&](const MeasureReport& measure) {
    const auto is_defined = [&](const TopicScores& topic) {
      return topic.scores.contains(measure.name) && topic.scores.at(measure.name);
    };
    return std::ranges::none_of(report.topics, is_defined) ||
           (is_card && is_one_of(measure.name, "lift kernel_purity phi_sparsity"));
  });
  if (report.measures.empty()) return;
  std::ranges::stable_sort(report.topics, std::greater(),
                           [&](const TopicScores& topic) { return topic.scores.at(report.measures[0].name); });
  const auto width = [](const MeasureReport& measure) { return std::max<std::size_t>(measure.name.size(), 6); };
  std::size_t id_width = 5;
  for (const TopicScores& topic : report.topics) id_width = std::max(id_width, topic.id.size());
  std::string header = fmt::format("{:{}}", "Topic", id_width);
  for (const MeasureReport& measure : report.measures)
    header += fmt::format("  {:>{}}", printable(measure.name), width(measure));
  console.line("\n{}", header);
  for (const TopicScores& topic : report.topics) {
    std::string line = fmt::format("{:{}}", printable(topic.id), id_width);
    for (const MeasureReport& measure : report.measures)
      line += fmt::format("  {:>{}}", number_text(topic.scores.at(measure.name)), width(measure));
    console.line("{}  {}{}", line, topic.dead ? "(dead)" : printable(topic.name),
                 topic.label ? "  [" + printable(*topic.label) + "]" : "");
  }
}

void print_scores(Console& console, const ScoreReport& report, bool is_card) {
  console.line("Model {}, level {}: {}; top {} words, {} counting\n", printable(report.model), report.level,
               count_of(report.topics.size(), "topic"), report.top_words, report.counting);
  for (const MeasureReport& measure : report.measures) {
    console.line("{:18} {:>8}  {}", printable(measure.name), number_text(measure.value),
                 measure.undefined ? "Undefined: " + *measure.undefined : measure.meaning);
  }
  print_topic_scores(console, report, is_card);
}

void add_detail_options(Command& command, MeasureSettings& details) {
  const auto count = [](auto& target, const char* name) {
    return [&target, name](const std::string& text) {
      target = static_cast<std::size_t>(parse_integer(text, name, 2, 1000));
    };
  };
  command.option("--top", "N", count(details.top_words, "--top"), "Top words of a topic (default: 20)");
  command.option(
      "--counting", "exact|gensim", [&](const std::string& text) { details.counting = parse_counting(text); },
      "gensim undercounts repeated words in a window; use it to match gensim's figures");
  command.option("--window", "N", count(details.window, "--window"),
                 "Words in a window (default: 10, and 110 for c_v)");
  command.flag("--topic-priors", details.topic_priors, "Intra-text measures: let larger topics claim more words");
  command.option("--segment-gap", "N", count(details.segment_gap, "--segment-gap"),
                 "Foreign words that end a segment (default: 10)");
  command.flag("--segment-ptw", details.segments_by_topic,
               "Segment measures: relate words to topics by p(t|w), not p(w|t)");
  command.option(
      "--segment-specificity", "maximum|average",
      [&](const std::string& text) { details.specificity = parse_specificity(text); },
      "and take off that of the other topics");
  command.flag(
      "--whole-documents", [&] { details.completion = false; },
      "Held-out perplexity: find θ from the very words that are scored");
}

}  // namespace

void define_score(Command command) {
  struct Arguments {
    std::string workspace;
    ScoreSettings settings;
    PageFile plot;
  };
  const auto arguments = std::make_shared<Arguments>();
  ScoreSettings& settings = arguments->settings;
  command.workspace(arguments->workspace);
  command.repeated(
      "--measure", "NAME[,NAME...]",
      [&](const std::string& text) {
        for (const std::string_view name : split(text, ", ")) settings.measures.emplace_back(name);
      },
      "These measures, or all, in place of the report card; a wrong name lists them");
  command.number("--level", settings.level, "The level, from 1 (default: the finest)");
  command.option("--of", "MODEL", store(settings.version),
                 "An earlier version, such as 2, or a trial, such as trial-12");
  command.option("--reference", "PATH", store(settings.reference),
                 "Measure coherence on these documents, or this workspace");
  command.option("--held-out", "PATH", store(settings.held_out), "Measure perplexity on these unseen documents");
  command.option("--label", "FIELD", store(settings.label), "Compare the topics with this field (default: label)");
  command.number("--runs", settings.runs,
                 "Times to train again for stability and held-out perplexity (default: 3); 0 is quickest");
  add_detail_options(command, settings.details);
  add_plot_options(command, arguments->plot);
  command.example("topicsmith score news\n  topicsmith score news --measure npmi,c_v --reference wikipedia.jsonl");
  command.run([arguments](Console& console) {
    const ScoreReport report = score(arguments->workspace, arguments->settings, console.context());
    if (!arguments->plot.path.empty()) write_plots(report, arguments->plot);
    print_report(console, report, [&](Console& out, const ScoreReport& shown) {
      print_scores(out, shown, arguments->settings.measures.empty());
    });
  });
}

}  // namespace topicsmith::cli
