#include <ranges>

#include "topicsmith/base/strings.h"
#include "topicsmith/formats/tables/row.h"
#include "topicsmith/search/document_text.h"
#include "topicsmith/search/field_codes.h"
#include "topicsmith/workspace/calls/operation.h"
#include "topicsmith/workspace/methods.h"
#include "topicsmith/workspace/results/rare_words.h"
#include "topicsmith/workspace/results/sections.h"

namespace topicsmith {
namespace {

constexpr std::size_t kReportedWords = 10;

QuotedDocument quote_document(const Workspace& workspace, const std::string& id, std::span<const std::string> fields) {
  constexpr std::size_t kMostBytes = 2000;
  const Document document = workspace.corpus().documents[workspace.corpus().documents.find(id).value()];
  const DocumentText text(document);
  const std::string_view body = text.slice(text.bytes());
  QuotedDocument quoted{document.title(), std::string(utf8_prefix(body, kMostBytes))};
  if (body.size() > kMostBytes) quoted.text += "…";
  for (const std::string& field : fields) {
    std::string value = join(workspace.indexed().fields.values(document, field));
    if (value.empty() && field_key(field) == "id") value = id;
    if (value.empty() && field_key(field) == "date" && document.date() != 0) value = iso_date(document.date());
    if (!value.empty()) quoted.fields[field] = value;
  }
  return quoted;
}

std::vector<std::string> first_words(std::span<const WeightedWord> words) {
  std::vector<std::string> first;
  for (const WeightedWord& each : words | std::views::take(kReportedWords)) first.push_back(each.word);
  return first;
}

void describe_branch(const TopicSheet& sheet, const TopicSummary& topic, int last_level,
                     const FindingsSettings& settings, std::vector<DescribedTopic>& described) {
  DescribedTopic own{
      topic.id, topic.level, topic.name, topic.colour, topic.size, topic.share, first_words(shown_words(topic))};
  for (const auto& [modality, words] : topic.modalities) {
    if (!words.empty()) own.modalities[modality] = first_words(words);
  }
  if (topic.mark) own.note = topic.mark->note;
  if (topic.level == last_level) {
    for (const TypicalDocument& typical : topic.documents)
      own.documents.push_back(quote_document(sheet.workspace(), typical.id, settings.fields));
  }
  described.push_back(std::move(own));
  if (topic.level == last_level) return;
  for (const TopicSummary* child : sheet.children(topic))
    describe_branch(sheet, *child, last_level, settings, described);
}

void check_quoted_fields(const Workspace& workspace, const FindingsSettings& settings, const Context& context) {
  if (!settings.fields.empty() && settings.documents == 0) throw UsageError("‹fields› goes with ‹documents›");
  const DocumentFields& fields = workspace.indexed().fields;
  for (const std::string& field : settings.fields) {
    if (FieldCodes(fields, field, FieldCodes::Own::kIncluded, context).size() == 0) fields.refuse(field);
  }
}

}  // namespace

Findings describe_findings(const Workspace& workspace, const FindingsSettings& settings, const Context& context) {
  check_quoted_fields(workspace, settings, context);
  // More words than are shown, since some may be hidden.
  TopicList list = list_topics(workspace, {.words = 3 * kReportedWords, .documents = settings.documents});
  if (settings.documents == 0) hide_rare_words(list, workspace, context);
  const TopicSheet sheet(workspace, std::move(list));
  const int level = static_cast<int>(workspace.level_index(settings.level)) + 1;
  const Overview about = overview(workspace);

  Findings findings{
      about.name, sheet.unit(), opening_sentences(sheet, level), {subjects_section(sheet, level, context)}};
  const auto add_comparison = [&](FindingsSection section) {
    findings.summary.push_back(section.sentences.front());
    findings.sections.push_back(std::move(section));
  };
  if (about.dated) {
    if (auto section = time_section(sheet, level, context)) add_comparison(std::move(*section));
  }
  for (const std::string& field : settings.groups) add_comparison(groups_section(sheet, level, field, context));
  for (const TopicSummary* topic : sheet.largest(1)) describe_branch(sheet, *topic, level, settings, findings.topics);
  Methods methods = describe_methods(workspace);
  findings.method = std::move(methods.text);
  findings.references = std::move(methods.references);
  return findings;
}

void declare_findings(OptionTable& add, FindingsSettings& settings) {
  add("by", settings.groups, "Compare the topics' shares by this field", {.label = "FIELD"});
  add("documents", settings.documents, "Quote the title and text of this many typical documents of each topic",
      {.most = 20});
  add("fields", settings.fields, "Show this field of those documents too", {.flag = "--field", .label = "FIELD"});
  declare_level(add, settings.level);
}

struct FindingsOperation {
  static constexpr bool kIsHeavy = true;

  FindingsSettings settings;

  void declare(OptionTable& add) { declare_findings(add, settings); }

  [[nodiscard]] Findings run(const Call& call) const {
    return describe_findings(*call.workspace(), settings, call.context);
  }
};

Operation findings_operation() {
  return operation<FindingsOperation>("Say in a few sentences what the topics are, and how they move and differ",
                                      "topicsmith findings news --by country");
}

}  // namespace topicsmith
