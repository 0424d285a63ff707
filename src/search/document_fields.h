#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "topicsmith/corpus/corpus.h"

namespace topicsmith {

/// What documents can be filtered, grouped and labelled by. It only refers to the corpus, which is no subset, and its
/// vocabulary.
struct DocumentFields {
  const Corpus& corpus;
  const Vocabulary& vocabulary;
  bool prose;
  std::optional<std::string> date_field;  // that the documents' dates were read from

  /// For ready-made tokens, a modality counts as a field.
  [[nodiscard]] std::optional<ModalityId> modality_of(const std::string& field) const {
    return prose ? std::nullopt : vocabulary.find_modality(field);
  }
  /// Whether the field stands for the documents' own dates.
  [[nodiscard]] bool is_date(const std::string& field) const;
  [[nodiscard]] std::vector<std::string> values(const Document& document, const std::string& field) const;
  /// Those of a sample of the documents.
  [[nodiscard]] std::vector<std::string> names() const;
  /// For a field that no document has.
  [[noreturn]] void refuse(const std::string& field) const;

  /// Gives the value_key of a document's label, if that field has exactly one value. `documents` are some of the
  /// corpus's, and must outlive it.
  [[nodiscard]] std::function<std::optional<std::string>(std::size_t)> label_reader(const Corpus& documents,
                                                                                    std::string field) const;
};

}  // namespace topicsmith
