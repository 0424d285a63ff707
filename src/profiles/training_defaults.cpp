#include "topicsmith/profiles/training_defaults.h"

#include <algorithm>

namespace topicsmith {

std::vector<ModalityChoice> default_client_modalities(const Profiling& profiling,
                                                      std::span<const std::string> present) {
  std::vector<ModalityChoice> choices{{std::string(profiling.main_modality()), Amount{1}}};
  for (const std::string& name : present) {
    if (name != profiling.main_modality())
      choices.push_back({name, Amount{comes_from_purchases(name) ? 0.5 : 0.05, true}});
  }
  return choices;
}

int default_client_topics(const Profiling& profiling, std::size_t clients) {
  return static_cast<int>(std::clamp<std::size_t>(std::min(clients / 3, profiling.labels.size()), 1, 30));
}

}  // namespace topicsmith
