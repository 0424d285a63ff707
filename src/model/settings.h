#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "topicsmith/corpus/dictionary.h"
#include "topicsmith/model/regularizer_spec.h"

namespace topicsmith {

inline constexpr int kMaxTopics = 10'000;

enum class ModelKind : std::uint8_t { kAuto, kPlsa };

ModelKind parse_model_kind(std::string_view name);
std::string_view name_of(ModelKind kind);

/// What is unset follows from the kind of model and the corpus.
struct TrainSettings {
  std::vector<int> topics;  // subject topics
  ModelKind model = ModelKind::kAuto;
  std::optional<int> background;
  std::optional<int> passes;
  std::optional<int> doc_passes;
  std::vector<ModalityChoice> modalities;
  std::vector<RegularizerSpec> regularizers;
  std::uint64_t seed = 1;

  /// Throws a UsageError for what is wrong whatever the corpus.
  void validate() const;
};

}  // namespace topicsmith
