#include <algorithm>
#include <utility>

#include "topicsmith/corpus/encoder.h"
#include "topicsmith/measures/segmentation.h"
#include "topicsmith/workspace/calls/operation.h"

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

}  // namespace

std::vector<std::string> infer(const Workspace& workspace, const InferSettings& settings,
                               FunctionRef<void(const InferredDocument&)> on_document, const Context& context) {
  const Model& model = workspace.model();
  const Level& level = model.levels[workspace.level_index(settings.level)];
  std::optional<ModalityId> hidden;
  if (settings.predict) hidden = model.dictionary.tokens().require_modality(*settings.predict);
  const auto input = workspace.corpus().open_alike(settings.input, model.dictionary.tokens(), context);
  Encoder encoder(model.dictionary, workspace.corpus().description.analyzer, hidden);
  const ThetaRules rules = inference_rules(model, level);
  TokenReader reader(model.dictionary.tokens(), workspace.corpus().description.analyzer);

  for (std::vector<Record> records; !(records = read_batch(*input)).empty();) {
    context.report("Inferring", input->fraction_read());
    Counts counts;
    std::vector<Coverage> coverages;
    for (const Record& record : records) coverages.push_back(encoder.encode(record, counts, context));
    const Mixtures mixtures = fit_theta({0, std::move(counts)}, level.phi, rules, context);
    for (std::size_t row = 0; row < records.size(); ++row) {
      InferredDocument document{records[row].id, mixtures.fits[row].explained == 0, coverages[row].known,
                                coverages[row].unknown};
      document.thin = workspace.corpus().description.profiling && is_thin(records[row].fields);
      document.theta.assign(mixtures.theta[row].begin(), mixtures.theta[row].end());
      if (!document.empty) document.topics = largest_topics(document.theta, level.topics, 5);
      if (hidden && !document.empty) {
        document.predicted = as_words(likeliest_tokens(level.phi, subject_theta(mixtures.theta[row], level.topics),
                                                       model.dictionary.rows(*hidden), settings.predictions),
                                      model.dictionary);
      }
      if (settings.segments)
        document.segments =
            segments_of(records[row], reader.read(records[row], context), model, level, mixtures.theta[row]);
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
  }

  [[nodiscard]] Inference run(const Call& call) const {
    if (predictions && !settings.predict) throw UsageError("‹k› goes with ‹predict›");
    InferSettings whole = settings;
    whole.input = with_attachments(settings.input, call.attachments);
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
