#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "topicsmith/base/strings.h"
#include "topicsmith/formats/tables/csv_rows.h"
#include "topicsmith/store/stored_corrections.h"
#include "topicsmith/workspace/calls/operation.h"
#include "topicsmith/workspace/calls/recording.h"

namespace topicsmith {
namespace {

/// Turns what a person wrote into corrections.
class RowResolver {
 public:
  explicit RowResolver(const Workspace& workspace) : workspace_(workspace) {}

  /// Nothing for a row that only repeats what is shown, if those are not wanted.
  [[nodiscard]] std::optional<DocumentCorrection> resolve(const AssignRequest::Row& row, bool only_changes) const {
    const std::size_t document = number_of(row.document);
    DocumentCorrection correction{std::string(workspace_.corpus().documents[document].id())};
    if (row.topic.empty() || ascii_lower(row.topic) == kNoTopic) {
      const bool has_topic = workspace_.indexed().main_topic(document, workspace_.level_index({})) != nullptr;
      if (only_changes && !has_topic) return std::nullopt;
      require_fresh(row, document);
      return correction;
    }
    const TopicPlace place = place_of(row.topic);
    if (only_changes && workspace_.assignment().main_topic(document, place.level) == place.topic) return std::nullopt;
    require_fresh(row, document);
    correction.topics = {leaf_for(document, place).id};
    return correction;
  }

 private:
  /// In an old export, a row that the model has moved since would pass for a person's word. Its weight gives it away.
  void require_fresh(const AssignRequest::Row& row, std::size_t document) const {
    constexpr double kRounding = 0.006;  // a spreadsheet may have kept two decimals
    if (!row.weight || workspace_.assignment().is_corrected(document)) return;
    for (std::size_t level = 0; level < workspace_.model().levels.size(); ++level) {
      const std::optional<std::size_t> topic = workspace_.assignment().main_topic(document, level);
      if (std::abs(*row.weight - (topic ? workspace_.indexed().weights(document, level)[*topic] : 0)) < kRounding)
        return;
    }
    throw UsageError(quote(row.document) +
                     " has another weight now, so this export is older than the model. Export again, or keep only the "
                     "rows to correct and delete the column weight");
  }

  [[nodiscard]] std::size_t number_of(const std::string& id) const {
    std::optional<std::size_t> number = workspace_.corpus().documents.find(id);
    // Our own tables keep an id such as "-5" from being a formula.
    if (!number && id.starts_with('\'')) number = workspace_.corpus().documents.find(id.substr(1));
    if (!number) throw UsageError("no document has the id " + quote(id));
    return *number;
  }

  [[nodiscard]] TopicPlace place_of(const std::string& text) const {
    const std::string wanted = ascii_lower(text);
    const std::vector<Level>& levels = workspace_.model().levels;
    std::vector<TopicPlace> named;
    for (std::size_t level = 0; level < levels.size(); ++level) {
      for (std::size_t t = 0; t < levels[level].topics.size(); ++t) {
        const Topic& topic = levels[level].topics[t];
        if (ascii_lower(topic.id) == wanted) return {level, t};
        if (ascii_lower(topic.name) == wanted) named.push_back({level, t});
      }
    }
    if (named.size() > 1) throw UsageError("several topics are named " + quote(text) + ", so give an id");
    return named.empty() ? find_topic(workspace_.model(), text) : named.front();
  }

  [[nodiscard]] const Topic& leaf_for(std::size_t document, TopicPlace place) const {
    const Model& model = workspace_.model();
    const std::vector<Topic>& leaves = model.levels.back().topics;
    const TopicTree& tree = workspace_.assignment().tree();
    const std::vector<float> theta = workspace_.index(model.levels.size() - 1).theta(document);
    std::optional<std::size_t> best;
    for (std::size_t leaf = 0; leaf < tree.leaves(); ++leaf) {
      if (leaves[leaf].dead || tree.above(leaf, place.level) != place.topic) continue;
      if (!best || theta[leaf] > theta[*best]) best = leaf;
    }
    if (best) return leaves[*best];
    const Topic& topic = model.levels[place.level].topics[place.topic];
    throw UsageError(topic.id +
                     (topic.is_live_subject() ? " has no topic under it" : " is a background or dead topic") +
                     ", so no document can be in it. Name another, or none");
  }

  const Workspace& workspace_;
};

std::vector<DocumentCorrection> resolve_rows(const Workspace& workspace, const AssignRequest& request,
                                             const Context& context) {
  const RowResolver resolver(workspace);
  std::vector<DocumentCorrection> made;
  std::map<std::string, std::size_t> places;  // in that, by document
  for (const AssignRequest::Row& row : request.rows) {
    context.check();
    if (row.topic.empty() && !request.only_changes) continue;
    try {
      std::optional<DocumentCorrection> correction = resolver.resolve(row, request.only_changes);
      if (!correction) continue;
      const auto [place, is_new] = places.emplace(correction->document, made.size());
      if (!is_new && made[place->second].topics != correction->topics)
        throw UsageError(quote(row.document) + " is given two different topics");
      if (is_new) made.push_back(std::move(*correction));
    } catch (const UsageError& error) {
      if (!row.place) throw;
      throw InputError(*row.place, error.what());
    }
  }
  return made;
}

}  // namespace

AssignRequest AssignRequest::read(const std::string& path, const std::optional<std::string>& encoding,
                                  const Context& context) {
  Reading reading{{.encoding = encoding}, context};
  const Source source = file_source(path, context);
  const auto table = read_csv_rows(source, reading);
  AssignRequest request;
  while (const auto row = table->next()) {
    const std::string_view id = row->find("id") == nullptr ? "document" : "id";
    if (row->find(id) == nullptr || row->find("topic") == nullptr)
      throw InputError(row->place, "a table of corrections needs a header with the columns id and topic");
    request.rows.push_back({row->value(id), std::string(trim_spaces(row->value("topic"))), row->place,
                            parse_number(row->value("weight"))});
    request.only_changes = row->find("weight") != nullptr;
  }
  return request;
}

CorrectionList assign(const std::filesystem::path& root, const AssignRequest& request, const Context& context) {
  Change change(root, false);
  const Workspace workspace(change.state());
  const std::vector<DocumentCorrection> made = resolve_rows(workspace, request, context);
  if (made.empty())
    throw UsageError(request.only_changes ? "no row has another topic than is shown now"
                                          : "there is no document with a topic to assign");
  CorrectionList list = describe_corrections(workspace, made);
  if (request.only_changes) {
    list.notes.emplace_back(
        "the table has weights, as an export does, so only the rows that differ from what is shown are taken");
  } else if (const auto blank = std::ranges::count(request.rows, "", &AssignRequest::Row::topic); blank > 0) {
    list.notes.push_back(fmt::format(
        "passed over {} with an empty topic. To say that a document has no topic, write none", count_of(blank, "row")));
  }

  std::set<std::string_view> renewed;
  for (const DocumentCorrection& correction : made) renewed.insert(correction.document);
  std::vector<DocumentCorrection> all = load_corrections(change.state());
  std::erase_if(all, [&](const DocumentCorrection& correction) { return renewed.contains(correction.document); });
  all.insert(all.end(), made.begin(), made.end());
  store_corrections(change, std::move(all));
  record_corrections(change.call(), made);
  // A summary outlasts an erasure, so it names no document.
  std::string summary = count_of(made.size(), "document");
  if (std::ranges::count(made, made.front().topics, &DocumentCorrection::topics) == std::ssize(made))
    summary += " to " + list.corrections.front().topic.value_or(std::string(kNoTopic));
  change.commit("assign", context, summary);
  return list;
}

struct AssignOperation {
  std::vector<std::string> documents;
  std::optional<std::string> topic;
  std::vector<std::string> topics;
  std::vector<std::string> weights;
  std::optional<std::string> table;
  std::optional<std::string> encoding;

  void declare(OptionTable& add) {
    add("documents", documents, "The documents' ids", {.flag = "DOC"});
    add("topic", topic, "Their topic, by its id or name, or none", {.label = "TOPIC"});
    add("topics", topics, "A topic for each document", {.in_command = false});
    add("weights", weights, "An exported weight for each; then only those that differ from what is shown are taken",
        {.in_command = false});
    add("table", table, "Many corrections: a CSV file or a workbook with the columns id and topic", kFile);
    add("encoding", encoding, "The table's encoding, such as cp1251", {.label = "E", .usual = "utf-8"});
  }

  [[nodiscard]] CorrectionList run(const Call& call) const {
    if (table) {
      if (!documents.empty() || topic || !topics.empty())
        throw UsageError("a ‹table› has its own documents and topics, so give no others");
      return assign(call.root, AssignRequest::read(*table, encoding, call.context), call.context);
    }
    if (encoding) throw UsageError("‹encoding› goes with ‹table›");
    if (documents.empty() || (topic.value_or("").empty() && topics.empty()))
      throw UsageError("name the documents and their ‹topic›, which may be none, or give a ‹table›");
    if (!topics.empty() && (topic || topics.size() != documents.size()))
      throw UsageError("give one ‹topic›, or as many ‹topics› as documents");
    AssignRequest request{.only_changes = !weights.empty()};
    for (std::size_t i = 0; i < documents.size(); ++i)
      request.rows.push_back(
          {documents[i], topic ? *topic : topics[i], {}, i < weights.size() ? parse_number(weights[i]) : std::nullopt});
    return assign(call.root, request, call.context);
  }
};

Operation assign_operation() {
  return operation<AssignOperation>("Correct the topics of documents, and so teach the next improve",
                                    "topicsmith assign news a17 a52 --topic t3\n"
                                    "topicsmith assign news --table corrections.csv");
}

}  // namespace topicsmith
