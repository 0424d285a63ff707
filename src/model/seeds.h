#pragma once

#include <optional>
#include <string>
#include <vector>

#include "topicsmith/corpus/analyzer.h"
#include "topicsmith/model/m_step.h"
#include "topicsmith/model/phi_column.h"
#include "topicsmith/model/sample.h"
#include "topicsmith/model/settings.h"

namespace topicsmith {

struct SeedWordSupport {
  std::string word;
  std::uint64_t documents = 0;  // that hold it; for several words, the rarest of them
  std::optional<double> npmi;   // its mean NPMI with the topic's ten best other words; none if the model lacks it
};

/// How well the corpus bears a seeded topic out.
struct SeedSupport {
  std::string topic;
  std::string verdict;  // strong, weak or none
  std::vector<SeedWordSupport> words;
};

/// The seeded topics of one level, which are its first topics.
class Seeds {
 public:
  /// None.
  explicit Seeds(const Dictionary& dictionary) : dictionary_(dictionary) {}
  /// Words are read as a query's would be. Throws if the model knows none of a topic's.
  Seeds(std::span<const SeededTopic> topics, const Dictionary& dictionary, const AnalyzerSettings& analyzer,
        FunctionRef<const Sample&()> sample);

  [[nodiscard]] bool empty() const { return topics_.empty(); }
  [[nodiscard]] std::size_t size() const { return topics_.size(); }

  /// Among a start's subject topics, each seeded topic takes the place of the column most like it, and starts from the
  /// words that stand beside its seeds.
  void plant(std::span<PhiColumn> columns) const;
  /// The M-step's term: a seed word's counters in other topics move to its own, which also gains the seeds and the
  /// words beside them in proportion to its mass.
  [[nodiscard]] ScaledPhiTerm term(std::span<const Topic> topics) const;
  /// Judged by co-occurrence in the documents, since Φ favours the seeds whatever the corpus says.
  [[nodiscard]] std::vector<SeedSupport> support(const Phi& phi, std::span<const Topic> topics,
                                                 const Sample& sample) const;

 private:
  struct Word {
    std::string text;
    std::vector<TokenId> rows;  // in the main modality
  };

  [[nodiscard]] std::vector<TokenId> rows_of(std::size_t topic) const;

  const Dictionary& dictionary_;
  std::vector<std::vector<Word>> topics_;
  std::vector<std::vector<float>> companions_;  // by topic: a distribution over the main modality
};

}  // namespace topicsmith
