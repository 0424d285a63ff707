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

/// What an edit of a few topics did to one level.
struct LevelEdit {
  std::size_t level = 0;
  TopicPlaces places;
  std::vector<std::size_t> changed;    // the topics that are new or have other words, by their new places
  std::vector<std::size_t> documents;  // that had any which changed or went, ascending
};

/// Which topic each of a corpus's documents belongs to, and what follows from that: sizes, shares and typical
/// documents. Every view reads these here. Wherever it is given indexes, there is one for each level.
class Assignment {
 public:
  /// Reads all the documents. `lone_words` are those that the main topics were found with, if the index has any.
  Assignment(const ModelledCorpus& source, std::span<const TopicIndex> indexes, const Context& context,
             std::span<const TokenId> lone_words = {});
  /// As it was saved. It reads no document.
  Assignment(const std::filesystem::path& folder, std::span<const TopicIndex> indexes, const Model& model);

  [[nodiscard]] static bool is_in(const std::filesystem::path& folder);
  void save(const std::filesystem::path& folder) const;

  /// Follows a change of the corpus, and reads only the documents that it touched. `removed` are ascending numbers
  /// among those `before`; the source's documents from `first` on are new, or were fitted again.
  void update(std::span<const std::size_t> removed, std::size_t first, std::span<const TopicIndex> before,
              const ModelledCorpus& source, std::span<const TopicIndex> indexes, const Context& context);
  /// The same for an edit, which made the source's model.
  void update(const LevelEdit& edit, std::span<const TopicIndex> before, const ModelledCorpus& source,
              std::span<const TopicIndex> indexes, const Context& context);

  /// Lays a person's word over the model's, for one document at most once. A corrected document is wholly in its topic,
  /// or in none. The result is only to be read, never saved or updated.
  void correct(std::span<const CorrectedTopic> corrections);
  [[nodiscard]] bool is_corrected(std::size_t document) const { return corrected_.contains(document); }
  /// Whatever a person has said.
  [[nodiscard]] MainTopic by_model(std::size_t document) const {
    return unstored_.empty() ? finest_.main_topic(document) : unstored_[document];
  }

  [[nodiscard]] const TopicTree& tree() const { return tree_; }
  [[nodiscard]] std::span<const TokenId> lone_words() const { return lone_words_; }
  [[nodiscard]] bool has_weights(std::size_t document) const { return main_of(document).has_weights(); }
  [[nodiscard]] std::optional<std::size_t> main_topic(std::size_t document, std::size_t level) const {
    return tree_.above(main_of(document), level);
  }
  /// The weights of a level's subject topics in a document. They sum to 1, or are all 0 if it has none.
  [[nodiscard]] std::vector<double> weights(std::size_t document, std::size_t level) const;
  /// One of those.
  [[nodiscard]] double weight(std::size_t document, std::size_t level, std::size_t topic) const;
  /// For each subject topic, the documents whose main topic it is.
  [[nodiscard]] TopicDocuments documents(std::size_t level) const;
  /// How many those are, without reading them.
  [[nodiscard]] std::vector<std::size_t> sizes(std::size_t level) const;
  /// For each subject topic, its mean weight in the documents that have weights. They sum to 1.
  [[nodiscard]] std::vector<double> shares(std::size_t level) const { return tree_.sums(shares_, level); }
  /// The mean part of a document that the level's background topics take.
  [[nodiscard]] double background(std::size_t level) const {
    return ratio(by_level_[level].weight, by_level_[level].documents);
  }
  /// Up to twenty of the topic's documents, the most typical first.
  [[nodiscard]] std::span<const std::size_t> typical(std::size_t level, std::size_t topic) const {
    return typical_[level][topic];
  }

 private:
  /// Sums over documents. It is stored as it is.
  struct Total {
    double weight = 0;
    double documents = 0;
  };

  [[nodiscard]] MainTopic main_of(std::size_t document) const {
    return is_corrected(document) ? corrected_.at(document) : by_model(document);
  }
  /// The θ that its weights come from.
  [[nodiscard]] ThetaEntries leaves_of(std::size_t document) const;
  /// Adds some documents to the totals, or with a `sign` of −1 takes them out.
  void tally(std::span<const TopicIndex> indexes, std::size_t count, FunctionRef<std::size_t(std::size_t)> document_at,
             double sign, const Context& context);
  void totals_from_means(const std::filesystem::path& folder, std::span<const TopicIndex> indexes);
  void find_shares(const Model& model);
  void find_typical(const ModelledCorpus& source, std::size_t level, std::span<const std::size_t> topics,
                    const Context& context);
  void correct_typical(std::size_t level);

  TopicTree tree_;
  TopicIndex finest_;
  std::vector<TokenId> lone_words_;
  std::vector<MainTopic> unstored_;      // by document, if the index has no main topics
  std::vector<Total> by_leaf_;           // its weight in all the documents, and those whose main topic it is
  std::vector<Total> by_level_;          // the background topics' weight, and the documents that are not empty
  std::vector<double> shares_;           // by leaf
  std::vector<TopicDocuments> typical_;  // by level, with empty lists for the background topics
  std::map<std::size_t, MainTopic> corrected_;
};

}  // namespace topicsmith
