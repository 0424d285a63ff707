#include "topicsmith/workspace/calls/shared_options.h"

#include "topicsmith/base/strings.h"
#include "topicsmith/measures/catalogue.h"

namespace topicsmith {

void declare_conditions(OptionTable& add, std::vector<Condition>& conditions) {
  add("where", conditions, "Only documents with this value; also != < <= > >=, as in 'date>=2024-03'",
      {.label = "FIELD=VALUE"});
}

bool is_other_workspace(std::string_view model) {
  return !parse_count(model.substr(model.starts_with("trial-") ? 6 : 0));
}

void read_argument(const Argument& given, std::vector<Condition>& target) {
  if (!given.is_table()) {
    for (const Argument& item : given.items()) target.push_back(Condition::parse(item.text()));
    return;
  }
  for (const auto& [field, values] : given.entries()) {
    if (values.items().empty()) throw UsageError(given.option() + " gives no value for " + quote(field));
    for (const Argument& item : values.items()) target.push_back(Condition::parse(field + "=" + item.written()));
  }
}

void declare_level(OptionTable& add, std::optional<int>& level) {
  add("level", level, "The level, from 1", {.usual = "the finest"});
}

void declare_ranking(OptionTable& add, SearchSettings& settings) {
  const auto limit_date = [&settings](const char* relation) {
    return [&settings, relation](const Argument& given) {
      settings.conditions.push_back({"date", relation, given.text()});
    };
  };
  add.group("ranking", [&] {
    add("k", settings.hits, "Hits to show", {.flag = "-k", .least = 1, .most = std::numeric_limits<int>::max()});
    add("method", settings.method, "How to rank");
    declare_conditions(add, settings.conditions);
    add.add("since", "Only documents of this day, month or year and later", {.label = "DATE"}, limit_date(">="));
    add.add("until", "Only documents of this day, month or year and earlier", {.label = "DATE"}, limit_date("<="));
    add("within", settings.within, "Only documents whose main topic this is, at any level", {.label = "TOPIC"});
    add("unfold", settings.unfold, "List copies as hits of their own");
    add("passages", settings.passages, "The most passages of a long document", {.least = 1, .most = 100});
    declare_level(add, settings.level);
    add("measure", settings.measure, "For topics: how to compare them", {.usual = "cosine"});
    const auto set_threshold = [&](const Argument& given) {
      settings.threshold = given.number();
      if (settings.threshold < 0.0) given.refuse("a number from 0");
    };
    add.add("threshold", "For cascade: a topic is strong at X times an even share", {.usual = "1"}, set_threshold)
        .type = "number";
    add("candidates", settings.candidates, "For cascade: keep at least this many at each level",
        {.usual = "10 for each hit", .most = 1'000'000'000});
    add("use_topics", settings.use_topics, "For auto: leave topics out", {.flag = "--no-topics"});
    add("explain", settings.explain, "A hit is only an id and a score", {.in_command = false});
  });
}

void declare_breakdown(OptionTable& add, Breakdown& breakdown, bool has_groups) {
  add("topics", breakdown.topics, "Topics' ids", {.flag = "TOPIC"});
  if (has_groups) {
    add("by", breakdown.field, "Group the documents by this field", {.label = "FIELD", .usual = "by date"});
    add("period", breakdown.period, "Group them by", {.usual = "without a field, the finest that gives at most 40"});
    add("top", breakdown.most_groups, "The commonest values of the field to show",
        {.usual = "30", .least = 1, .most = 5000});
  }
  declare_level(add, breakdown.level);
  declare_conditions(add, breakdown.conditions);
}

void declare_topic_measure(OptionTable& add, TopicMeasure& judged_by) {
  add.add("measure", "What topics are scored by, such as npmi, c_v, toplen or segment_weight",
          {.label = "NAME", .usual = "ppmi"},
          [&](const Argument& given) { judged_by.measure = find_measure(given.text()).name; });
}

void declare_cut(OptionTable& add, std::string_view name, std::optional<Cut>& cut, std::string_view help,
                 std::string_view usual) {
  add.add(name, help, {.label = "X|P%", .usual = usual},
          [&cut](const Argument& given) { cut = Cut::parse(given.text(), given.option()); });
}

void declare_answer_sources(OptionTable& add, AnswerSources& sources) {
  add("methods", sources.methods, "A method to run",
      {.flag = "--method", .usual = "all that apply, unless there are runs"});
  add("runs", sources.runs, "Another system's TREC run",
      {.flag = "--run", .label = "FILE", .names_file = is_always_file});
}

void declare_completion(OptionTable& add, bool& completion) {
  Option& option = add.add("whole_documents", "Held-out perplexity: find θ from the very words that are scored", {},
                           [&](const Argument& given) { completion = !given.flag(); });
  describe_variable(false, option);
}

void PlotOptions::declare(OptionTable& add) {
  add("plot", path, "Also write the plots as one page, such as plots.html", kFile);
  add("force", replace, "Replace that page if it is there");
}

}  // namespace topicsmith
