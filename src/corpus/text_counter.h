#pragma once

#include <optional>

#include "topicsmith/corpus/counts.h"
#include "topicsmith/corpus/dictionary.h"
#include "topicsmith/corpus/token_reader.h"

namespace topicsmith {

/// Counts new documents and queries in a model's terms. One object serves one thread.
class TextCounter {
 public:
  /// Tokens of the `hidden` modality are passed over, as if the documents had none.
  TextCounter(const Dictionary& dictionary, const AnalyzerSettings& settings, std::optional<ModalityId> hidden = {},
              TextRole role = TextRole::kDocument)
      : dictionary_(dictionary),
        hidden_(hidden ? dictionary.rows(*hidden) : Range{}),
        reader_(dictionary.tokens(), settings, role),
        hashes_(dictionary.weighting().boilerplate ? dictionary.size() : 0) {}

  /// Adds one document to `counts`, and returns its tokens but for the hidden ones.
  KnownTokens count(const Record& record, Counts& counts, const Context& context);
  /// Of the record that was counted last.
  [[nodiscard]] Wording wording(const Record& record, const KnownTokens& tokens) const {
    return reader_.wording(record, tokens);
  }

 private:
  const Dictionary& dictionary_;
  Range hidden_;
  TokenReader reader_;
  std::vector<TokenHash> hashes_;  // by row, of the tokens that it has met
};

}  // namespace topicsmith
