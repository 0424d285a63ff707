#include "topicsmith/search/selection.h"

#include "topicsmith/base/base64.h"

namespace topicsmith {

void require_numbering(const IndexedCorpus& indexed, std::string_view numbering) {
  if (numbering != indexed.numbering)
    throw UsageError("the documents have changed since the map was shown. Show it again");
}

DocumentSet selected_documents(const IndexedCorpus& indexed, std::span<const Condition> alternatives) {
  DocumentSet selected(indexed.corpus.size(), false);
  for (const Condition& condition : alternatives) {
    const std::string_view value = condition.value;
    const std::size_t colon = value.find(':');
    if (!condition.is_equality() || colon == std::string_view::npos)
      throw UsageError("write a selection as @points=NUMBERING:BITS");
    require_numbering(indexed, value.substr(0, colon));
    const std::string bits = decode_base64(value.substr(colon + 1));
    if (bits.size() != (selected.size() + 7) / 8)
      throw UsageError("a selection needs a bit for each document, in Base64");
    selected.add(DocumentSet::of(selected.size(), [&](std::size_t d) {
      return (static_cast<unsigned>(static_cast<unsigned char>(bits[d / 8])) >> (d % 8)) % 2;
    }));
  }
  return selected;
}

}  // namespace topicsmith
