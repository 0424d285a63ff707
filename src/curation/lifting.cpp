#include "topicsmith/curation/lifting.h"

#include "topicsmith/curation/sink.h"
#include "topicsmith/model/algebra.h"

namespace topicsmith {

std::string form_of_key(const std::string& key, const Dictionary& dictionary) {
  const Vocabulary& tokens = dictionary.tokens();
  for (std::size_t m = 0; m < dictionary.modality_count(); ++m) {
    if (const auto row = tokens.find(static_cast<ModalityId>(m), key)) return std::string(tokens[*row].form);
  }
  return key;
}

void lift_ban(Draft& topic, const std::string& key, const std::optional<Draft>& unbanned,
              const Dictionary& dictionary) {
  std::erase(topic.banned, key);
  topic.name.clear();
  const std::vector<bool> holds_word = sunk_rows({&key, 1}, dictionary);
  std::vector<float> phi = topic.phi.values(dictionary);
  std::vector<float> earlier = unbanned ? unbanned->phi.values(dictionary) : std::vector<float>(phi.size());
  for (std::size_t w = 0; w < earlier.size() && !unbanned; ++w)
    earlier[w] = static_cast<float>(dictionary.frequency(w));
  for (std::size_t m = 0; m < dictionary.modality_count(); ++m) {
    const Range rows = dictionary.rows(m);
    double never_out = 0;
    for (std::size_t w = rows.begin; w < rows.end; ++w) never_out += phi[w] > 0 ? earlier[w] : 0;
    const auto scale = static_cast<float>(unbanned && never_out > 0 ? 1 / never_out : 1);
    for (std::size_t w = rows.begin; w < rows.end; ++w) {
      if (phi[w] == 0 && (holds_word[w] || dictionary.tokens()[w].key == key)) phi[w] = scale * earlier[w];
    }
    normalize(std::span(phi).subspan(rows.begin, rows.size()));
  }
  topic.phi = PhiColumn(phi, std::vector<float>(topic.phi.floors().size()));
}

}  // namespace topicsmith
