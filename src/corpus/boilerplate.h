#pragma once

#include <filesystem>
#include <memory>
#include <vector>

#include "topicsmith/base/key_index.h"
#include "topicsmith/corpus/wording.h"

namespace topicsmith {

/// Passages that many different documents share, such as signatures, footers and credits, and citation formulas.
/// A model keeps them, and their words count for less in whatever text it reads, in training and afterwards.
class Boilerplate {
 public:
  /// Where a word either is a text's own or is not, one of this weight or less is not.
  static constexpr float kSetAside = 0.5F;

  struct Entry {
    std::uint64_t hash;      // Excerpt::hash
    std::uint64_t verbatim;  // Excerpt::verbatim
    double weight;           // of its words, below 1
  };

  explicit Boilerplate(std::vector<Entry> entries = {});

  /// The result does not depend on the order of the documents. `hashes` are those of the corpus's vocabulary.
  static Boilerplate find(const Corpus& corpus, std::span<const TokenHash> hashes, const Context& context);

  [[nodiscard]] std::span<const Entry> entries() const { return entries_; }
  /// Of each of its tokens; none if all are 1.
  [[nodiscard]] std::vector<float> weights(const Wording& wording) const;
  /// Lowers a text's counts of words and phrases, and removes those that come to 0. `hashes` are by the cells' tokens.
  /// Returns whether the text has any boilerplate.
  bool discount(const Wording& wording, std::span<const TokenHash> hashes, std::vector<TokenCount>& cells) const;

  void save(const std::filesystem::path& folder) const;
  /// Null if none was saved there.
  static std::shared_ptr<const Boilerplate> load(const std::filesystem::path& folder);

 private:
  std::vector<Entry> entries_;  // by `verbatim`
  KeyIndex hashes_;
  KeyMap<float> weights_;   // by `verbatim`
  bool has_lines_ = false;  // only then is every text read, and not just its tokens
};

/// What the words of a passage weigh if `documents` have it, and `harmless` may: (harmless / documents)², down to a
/// multiple of 1/16, whose sums are exact.
double passage_weight(std::size_t documents, std::size_t harmless);

}  // namespace topicsmith
