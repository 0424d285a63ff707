#pragma once

#include <optional>
#include <string>

#include "topicsmith/measures/texts.h"
#include "topicsmith/store/stored_corpus.h"

namespace topicsmith {

/// Documents from outside the workspace, in a model's terms: another workspace, or any input, which is read as the
/// corpus was and held in memory.
class OutsideTexts {
 public:
  OutsideTexts(const std::string& path, const CorpusDescription& own, const Dictionary& dictionary,
               const Context& context);

  [[nodiscard]] const Texts& texts() const { return *texts_; }

 private:
  std::optional<StoredCorpus> workspace_;
  std::optional<Texts> texts_;
};

}  // namespace topicsmith
