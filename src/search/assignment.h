#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "topicsmith/model/modelled_corpus.h"
#include "topicsmith/search/main_topic.h"
#include "topicsmith/search/topic_index.h"
#include "topicsmith/search/topic_tree.h"

namespace topicsmith {

/// A person's word on a document's topic.
struct CorrectedTopic {
  std::size_t document;
  std::optional<std::size_t> leaf;  // nothing if it has no topic
};

/// Which topic each of a corpus's documents belongs to, and what follows from that: sizes, shares and typical
/// documents. Every view reads these here.
class Assignment {
 public:
  /// Reads all the documents. There is an index for each level.
  Assignment(const ModelledCorpus& source, std::span<const TopicIndex> indexes, const Context& context);
  /// Each piece has its documents' main topics, and the folder all else.
  Assignment(const std::filesystem::path& folder, const IndexPieces& pieces, const Model& model);

  [[nodiscard]] static bool is_in(const std::filesystem::path& folder);
  /// With the main topics of the documents from `first` on.
  void save(const std::filesystem::path& folder, std::size_t first) const;

  /// Follows a change of the corpus, and reads only the documents that it touched. `removed` are ascending numbers
  /// among those `before`; the source's documents past the others are new.
  void update(std::span<const std::size_t> removed, std::span<const TopicIndex> before, const ModelledCorpus& source,
              std::span<const TopicIndex> indexes, const Context& context);

  /// Lays a person's word over the model's, for one document at most once. A corrected document is wholly in its topic,
  /// or in none. The result is only to be read, never saved or updated.
  void correct(std::span<const CorrectedTopic> corrections, const TopicIndex& finest);
  [[nodiscard]] bool is_corrected(std::size_t document) const { return overruled_.contains(document); }
  /// Whatever a person has said.
  [[nodiscard]] MainTopic by_model(std::size_t document) const {
    return is_corrected(document) ? overruled_.at(document) : main_[document];
  }

  [[nodiscard]] const TopicTree& tree() const { return tree_; }
  [[nodiscard]] std::span<const TokenId> lone_words() const { return lone_words_; }
  [[nodiscard]] bool has_weights(std::size_t document) const { return main_[document].has_weights(); }
  [[nodiscard]] std::optional<std::size_t> main_topic(std::size_t document, std::size_t level) const;
  /// The weights of a level's subject topics in a document. They sum to 1, or are all 0 if it has none.
  [[nodiscard]] std::vector<double> weights(std::size_t document, const TopicIndex& finest, std::size_t level) const;
  /// For each subject topic, the documents whose main topic it is.
  [[nodiscard]] TopicDocuments documents(std::size_t level) const;
  /// For each subject topic, its mean weight in the documents that have weights. They sum to 1.
  [[nodiscard]] std::vector<double> shares(std::size_t level) const { return tree_.sums(shares_, level); }
  /// The mean part of a document that the level's background topics take.
  [[nodiscard]] double background(std::size_t level) const { return backgrounds_[level]; }
  /// Up to twenty of the topic's documents, the most typical first.
  [[nodiscard]] std::span<const std::size_t> typical(std::size_t level, std::size_t topic) const {
    return typical_[level][topic];
  }

 private:
  /// Σ over some documents of the leaves' weights, then of each level's background part, then of each level's count.
  [[nodiscard]] std::vector<double> totals(std::span<const TopicIndex> indexes, std::span<const std::size_t> documents,
                                           const Context& context) const;
  void add_documents(const ModelledCorpus& source, std::span<const TopicIndex> indexes, std::vector<double> sums,
                     const Context& context);
  void find_typical(const ModelledCorpus& source, const TopicIndex& finest, std::size_t level,
                    std::span<const std::size_t> topics, const Context& context);
  void correct_typical(std::size_t level);

  TopicTree tree_;
  std::vector<TokenId> lone_words_;
  std::vector<MainTopic> main_;                 // by document
  std::vector<double> shares_;                  // by leaf
  std::vector<double> backgrounds_;             // by level
  std::vector<TopicDocuments> typical_;         // by level, with empty lists for the background topics
  std::map<std::size_t, MainTopic> overruled_;  // the model's own, of the corrected documents
};

}  // namespace topicsmith
