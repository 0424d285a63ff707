#pragma once

#include <map>
#include <set>

#include "topicsmith/corpus/landmarks.h"
#include "topicsmith/store/document_traces.h"
#include "topicsmith/store/erased_words.h"

namespace topicsmith {

/// Takes erased documents out of the parts that hold topics. Each keeps its id, and is rewritten only if it changes.
class ModelScrubber {
 public:
  /// `corpus` is what stays. From the part `first` on, a model keeps only the tokens that it has; an earlier one, or
  /// another tool's, loses only erased words. `known` is false if some of the documents were pruned before.
  ModelScrubber(Change& change, const StoredCorpus& corpus, std::span<const DocumentTrace> traces, bool known,
                PartId first, ErasedWords& words, const Context& context);

  void scrub(const Part& part);

  std::set<PartId> rewritten;                       // their Φ, so that an index no longer suits them
  std::set<std::pair<PartId, std::string>> gutted;  // the topics that lost most of their words' weight

 private:
  /// With each old row's new one.
  struct Tokens {
    Vocabulary vocabulary;
    std::vector<std::optional<TokenId>> rows;
    bool differ = false;
  };

  [[nodiscard]] std::optional<Token> scrubbed(const Token& token, const std::string& modality, bool is_strict);
  [[nodiscard]] Tokens scrubbed_tokens(const Dictionary& dictionary, const Landmarks* moved, bool is_strict);
  [[nodiscard]] std::shared_ptr<const Landmarks> moved_landmarks(const Part& part, const Dictionary& dictionary);
  [[nodiscard]] std::shared_ptr<const Boilerplate> shorter_boilerplate(const Dictionary& dictionary) const;
  /// That new part, or an earlier one with the same files in its place, so that versions go on sharing them.
  [[nodiscard]] PartId first_alike(PartId id);
  void scrub_phi(const Part& part, const Dictionary& from, const Tokens& tokens, const Dictionary& to, Level& level);

  Change& change_;
  const StoredCorpus& corpus_;
  std::span<const DocumentTrace> traces_;
  bool known_;
  PartId first_;
  ErasedWords& words_;
  const Context& context_;
  std::set<std::uint64_t> kept_passages_;                              // of all models' boilerplate
  std::map<std::string, std::shared_ptr<const Landmarks>> landmarks_;  // by their first key, as versions share them
  std::map<std::string, PartId> written_;                              // tokens and Φ, by their rows' contents
};

}  // namespace topicsmith
