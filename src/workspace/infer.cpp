#include "topicsmith/workspace/infer.h"

#include <utility>

#include "topicsmith/corpus/encoder.h"

namespace topicsmith {

std::vector<std::string> infer(const Workspace& workspace, const InferSettings& settings,
                               FunctionRef<void(const InferredDocument&)> on_document, const Context& context) {
  const Model& model = workspace.model();
  const Level& level = model.levels[workspace.level_index(settings.level)];
  std::optional<ModalityId> hidden;
  if (settings.predict) hidden = model.dictionary.tokens().require_modality(*settings.predict);
  InputOptions options = settings.input;
  options.usual_fields = workspace.corpus().description.fields;
  for (const std::string& modality : model.dictionary.tokens().modalities()) {
    if (!comes_from_prose(modality)) options.fields.modalities.push_back(modality);
  }
  Input input(options, context);
  input.require_only_documents();
  Encoder encoder(model.dictionary, workspace.corpus().description.analyzer, hidden);
  const ThetaRules rules = inference_rules(model, level);

  for (std::vector<Record> records; !(records = read_batch(input)).empty();) {
    context.report("Inferring", input.fraction_read());
    Counts counts;
    std::vector<Coverage> coverages;
    for (const Record& record : records) coverages.push_back(encoder.encode(record, counts, context));
    const Mixtures mixtures = fit_theta({0, std::move(counts)}, level.phi, rules, context);
    for (std::size_t row = 0; row < records.size(); ++row) {
      InferredDocument document{records[row].id, mixtures.fits[row].explained == 0, coverages[row].known,
                                coverages[row].unknown};
      document.theta.assign(mixtures.theta[row].begin(), mixtures.theta[row].end());
      if (!document.empty) document.topics = largest_topics(document.theta, level.topics, 5);
      if (hidden && !document.empty) {
        document.predicted = as_words(likeliest_tokens(level.phi, subject_theta(mixtures.theta[row], level.topics),
                                                       model.dictionary.rows(*hidden), settings.predictions),
                                      model.dictionary);
      }
      on_document(document);
    }
  }
  return input.reading().notes;
}

}  // namespace topicsmith
