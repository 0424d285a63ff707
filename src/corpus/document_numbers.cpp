#include "topicsmith/corpus/document_numbers.h"

#include <bit>

#include "topicsmith/base/hash.h"

namespace topicsmith {

DocumentNumbers::DocumentNumbers(const Corpus& corpus)
    : corpus_(corpus), slots_(std::bit_ceil(corpus.size() + corpus.size() / 3 + 1)) {
  for (std::uint32_t document = 0; document < corpus.size(); ++document) {
    std::size_t slot = after(hash_bytes(corpus[document].id()));
    while (slots_[slot] != 0) slot = after(slot);
    slots_[slot] = document + 1;
  }
}

std::optional<std::size_t> DocumentNumbers::find(std::string_view id) const {
  for (std::size_t slot = after(hash_bytes(id)); slots_[slot] != 0; slot = after(slot)) {
    if (corpus_[slots_[slot] - 1].id() == id) return slots_[slot] - 1;
  }
  return std::nullopt;
}

}  // namespace topicsmith
