#include <algorithm>
#include <utility>

#include "topicsmith/corpus/text_counter.h"
#include "topicsmith/measures/segmentation.h"
#include "topicsmith/workspace/calls/operation.h"
#include "topicsmith/workspace/steps/texts_with_vectors.h"

namespace topicsmith {
namespace {

std::vector<TextSegment> segments_of(const Record& record, const KnownTokens& tokens, const Model& model,
                                     const Level& level, std::span<const float> theta) {
  const auto is_unplaced = [](const GivenToken& token) { return token.weight != 1 || !token.position; };
  if (!record.is_prose && std::ranges::any_of(record.tokens, is_unplaced)) {
    throw InputError(record.place, "‹segments› needs the words in their order, and this document is a bag of words");
  }
  std::vector<TextSegment> segments;
  for (const auto [bytes, topic] : find_stretches(record.text, tokens, model.dictionary, level, theta)) {
    segments.push_back({bytes.begin, bytes.end, level.topics[topic].id, level.topics[topic].name,
                        record.text.substr(bytes.begin, bytes.size())});
  }
  return segments;
}

/// Of the record that was counted last.
KnownText known_text(const Record& record, const KnownTokens& tokens, const TextCounter& counter,
                     const Workspace& workspace) {
  KnownText text{.cells = tokens.counts, .vectors = record.vectors.view()};
  if (workspace.corpus().description.analyzer.prose) {
    text.unknown_words = weigh_unknown(workspace.model().dictionary, counter.wording(record, tokens),
                                       [&](std::size_t i) { return tokens.sequence[i] == kUnknownToken; });
  }
  for (const KnownTokens::Group& transaction : tokens.transactions) {
    for (const TokenId row : transaction.members) text.cells.push_back({row, transaction.count});
  }
  if (!tokens.transactions.empty()) merge_counts(text.cells);
  return text;
}

void give_topics(InferredDocument& document, const std::vector<double>& weights, std::optional<std::size_t> main,
                 const Level& level) {
  document.topics = largest_topics(weights, level.topics, 5);
  if (!main) return;
  document.topic = level.topics[*main].id;
  document.topic_name = level.topics[*main].name;
  document.topic_weight = weights[*main];
}

}  // namespace

std::vector<std::string> infer(const Workspace& workspace, const InferSettings& settings,
                               FunctionRef<void(const InferredDocument&)> on_document, const Context& context) {
  const Model& model = workspace.model();
  const std::size_t level_index = workspace.level_index(settings.level);
  const Level& level = model.levels[level_index];
  const Level& finest = model.levels.back();
  const TopicTree& tree = workspace.assignment().tree();
  std::optional<ModalityId> hidden;
  if (settings.predict == kVectorModality) throw UsageError("‹predict› guesses tags or a class, and not vectors");
  if (settings.predict) hidden = model.dictionary.tokens().require_modality(*settings.predict);
  const auto input = workspace.corpus().open_alike(settings.input, model.dictionary.tokens(), context);
  TextCounter counter(model.dictionary, workspace.corpus().description.analyzer, hidden);
  const ThetaRules rules = inference_rules(model, level);
  const ThetaRules finest_rules = inference_rules(model, finest);
  const MainTopicFinder finder(model, workspace.assignment().lone_words());
  TextsWithVectors batches(*input, workspace, settings.vectors, context);

  for (std::vector<Record> records; !(records = batches.next()).empty();) {
    context.report("Inferring", input->fraction_read());
    Counts counts;
    std::vector<KnownTokens> tokens;
    std::vector<KnownText> texts;
    for (const Record& record : records) {
      tokens.push_back(counter.count(record, counts, context));
      texts.push_back(known_text(record, tokens.back(), counter, workspace));
    }
    const Block block(0, std::move(counts));
    const Mixtures leaves = fit_theta(block, finest.phi, finest_rules, context);
    const Mixtures broader = &level == &finest ? Mixtures() : fit_theta(block, level.phi, rules, context);
    const Mixtures& mixtures = &level == &finest ? leaves : broader;
    for (std::size_t row = 0; row < records.size(); ++row) {
      InferredDocument document{records[row].id, mixtures.fits[row].explained == 0, tokens[row].coverage.known,
                                tokens[row].coverage.unknown};
      document.thin = workspace.corpus().description.profiling && is_thin(records[row].fields);
      document.theta.assign(mixtures.theta[row].begin(), mixtures.theta[row].end());
      const ThetaEntries entries = entries_of(leaves.theta[row]);
      const MainTopic main = finder.find(texts[row], entries);
      if (main.has_weights())
        give_topics(document, tree.weights(entries, level_index), tree.above(main, level_index), level);
      if (hidden && !document.empty) {
        document.predicted = as_words(likeliest_tokens(level.phi, subject_theta(mixtures.theta[row], level.topics),
                                                       model.dictionary.rows(*hidden), settings.predictions),
                                      model.dictionary);
      }
      if (settings.segments)
        document.segments = segments_of(records[row], tokens[row], model, level, mixtures.theta[row]);
      on_document(document);
    }
  }
  return input->reading().notes;
}

struct InferOperation {
  InferSettings settings;
  std::optional<std::size_t> predictions;

  void declare(OptionTable& add) {
    declare_input(add, settings.input);
    declare_level(add, settings.level);
    add("predict", settings.predict, "Suggest tags or a class: hide this modality and guess its tokens",
        {.label = "MODALITY"});
    add("k", predictions, "Tokens to suggest", {.flag = "-k", .usual = "5", .least = 1});
    add("segments", settings.segments, "Cut each text into stretches by topic");
    add("vectors", settings.vectors.file,
        "Where the workspace's vectors are your own: a .npy file with a row for each of these documents", kFile);
  }

  [[nodiscard]] Inference run(const Call& call) const {
    if (predictions && !settings.predict) throw UsageError("‹k› goes with ‹predict›");
    InferSettings whole = settings;
    whole.input = with_attachments(settings.input, call.attachments);
    if (!call.attachments.vectors.empty()) whole.vectors = call.attachments.vectors;
    whole.predictions = predictions.value_or(settings.predictions);
    const auto workspace = call.workspace();
    Inference result;
    for (const Topic& topic : workspace->model().levels[workspace->level_index(settings.level)].topics)
      result.topics.push_back(topic.id);
    result.documents.for_each = [whole, workspace, &context = call.context](auto on_document) {
      return infer(*workspace, whole, on_document, context);
    };
    return result;
  }
};

Operation infer_operation() {
  return operation<InferOperation>("Find the topics or the tags of new documents",
                                   "topicsmith infer news today.jsonl --predict tags");
}

}  // namespace topicsmith
