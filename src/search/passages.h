#pragma once

#include <span>
#include <vector>

#include "topicsmith/search/document_text.h"

namespace topicsmith {

/// A place in a document that speaks for the query.
struct Clue {
  Span span;
  std::uint32_t term;  // numbered from 0: a term counts once in a passage, however often it stands there
  float value;
};

struct FoundPassage {
  Range bytes;
  std::size_t focus;  // its most valuable clue, or else its start
  bool by_vectors = false;

  [[nodiscard]] bool overlaps(Range other) const { return bytes.begin < other.end && other.begin < bytes.end; }
};

/// Up to `count` passages within some bytes of a text, the best first. Each is about two lines long, follows sentences
/// where it can, and has the greatest total value that the earlier ones left. Without clues there is one, at the start.
/// The clues are in the text's order.
std::vector<FoundPassage> best_passages(const DocumentText& text, Range within, std::span<const Clue> clues,
                                        std::size_t count);

/// Without the whitespace at its ends.
Range trimmed(const DocumentText& text, Range bytes);

}  // namespace topicsmith
