#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "topicsmith/base/choices.h"
#include "topicsmith/measures/catalogue.h"
#include "topicsmith/measures/likelihood.h"
#include "topicsmith/measures/matching.h"
#include "topicsmith/measures/text_segment_scores.h"
#include "topicsmith/measures/topic_shapes.h"

namespace topicsmith {

struct MeasureSettings {
  std::size_t top_words = 20;
  Counting counting = Counting::kExact;
  std::optional<std::size_t> window;  // in place of 10, or 110 for C_V
  bool topic_priors = false;          // intra-text: p(t|w) follows the topics' sizes
  bool segments_by_topic = false;     // the segment variants use p(t|w), not φ_wt
  std::size_t segment_gap = 10;
  Specificity specificity = Specificity::kNone;
  double kernel_threshold = 0.1;
  bool completion = true;  // for the held-out perplexity
};

constexpr Choices choices_of(Counting /*any*/) { return {"counting", "exact gensim"}; }
constexpr Choices choices_of(Specificity /*any*/) { return {"segment specificity", "none maximum average"}; }

/// What a level of a model is judged on. All of it must outlive the scorer.
struct Evidence {
  const Model& model;
  const Level& level;
  const Collection& collection;      // in the model's terms
  const Texts& texts;                // the same documents, or a sample of them
  const Texts* reference = nullptr;  // for coherences, in their place
  const Texts* held_out = nullptr;
  std::function<std::optional<std::string>(std::size_t document)> label_of;
  std::span<const TopWordLists> other_runs;  // for stability
  std::size_t regularizers = 0;              // they count as parameters
};

struct Score {
  TopicValue value;                  // over the live subject topics
  std::vector<TopicValue> by_topic;  // of the level; empty for a measure of the whole model
  std::string why_undefined;
};

/// Computes each group of measures when one of it is first asked for.
class Scorer {
 public:
  Scorer(Evidence evidence, const MeasureSettings& settings, const Context& context);

  /// Throws a UsageError for an unknown name.
  const Score& operator[](std::string_view name);

  /// Known once the measures that find them have been asked for.
  [[nodiscard]] const std::set<TokenId>& unseen_top_words() const { return unseen_; }
  [[nodiscard]] const std::map<std::size_t, std::string>& commonest_labels() const { return labels_; }

 private:
  void compute(MeasureGroup group);
  void score_top_words(MeasureGroup group);
  void score_runs(MeasureGroup group);
  void score_segments();
  void score_documents();
  void score_criteria(const Fit& fit);
  void score_shapes();
  void score_cells();
  void score_distances(MeasureGroup group);
  void score_stability();
  void score_sparsity(const std::string& name, ModalityId modality);

  void set(const std::string& name, TopicValue value, std::string_view why = "");
  /// `value_of` gets a topic's place among the live subject topics. The model's value is the mean.
  void set_each(const std::string& name, FunctionRef<TopicValue(std::size_t)> value_of, std::string_view why = "");
  const Matrix<float>& subject_phi();
  [[nodiscard]] const Texts& coherence_texts() const {
    return evidence_.reference != nullptr ? *evidence_.reference : evidence_.texts;
  }

  Evidence evidence_;
  MeasureSettings settings_;
  const Context& context_;
  std::size_t words_;
  std::vector<std::size_t> subjects_;  // their places in the level
  std::optional<Matrix<float>> subject_phi_;
  TopWordLists top_;
  std::optional<WordTopics> word_topics_;
  std::vector<double> sizes_;               // of the live subject topics
  std::vector<std::vector<float>> sample_;  // for the silhouette: documents' subject shares
  std::vector<std::size_t> sample_topics_;
  std::map<std::string, Score, std::less<>> scores_;
  std::set<TokenId> unseen_;
  std::map<std::size_t, std::string> labels_;
};

}  // namespace topicsmith
