#include "topicsmith/corpus/encoder.h"

#include <algorithm>
#include <utility>

#include "topicsmith/base/strings.h"

namespace topicsmith {

void add_document(std::span<TokenCount> cells, const Dictionary& dictionary, SparseMatrix& counts) {
  std::ranges::sort(cells, {}, &TokenCount::token);
  for (const TokenCount& cell : cells) counts.add(cell.token, dictionary.weigh(cell.token, cell.count));
  counts.end_row();
}

Encoder::Encoder(const Dictionary& dictionary, const AnalyzerSettings& settings)
    : dictionary_(dictionary), prose_(settings.prose), analyzer_(settings), totals_(dictionary.size()) {}

Coverage Encoder::encode(const Record& record, SparseMatrix& counts, const Context& context) {
  const std::vector<Occurrence> occurrences = analyzer_.analyze(record, context);
  const std::vector<Spelling>& spellings = analyzer_.spellings();
  while (rows_.size() < spellings.size()) {
    const Spelling& spelling = spellings[rows_.size()];
    rows_.push_back(dictionary_.find(spelling.modality, spelling.term.key));
  }
  for (const Occurrence& occurrence : occurrences) {
    count(rows_[occurrence.spelling], occurrence.weight, spellings[occurrence.spelling].term.form);
  }
  if (record.is_prose && !prose_) match_typed_tokens(record.text);

  for (TokenCount& cell : cells_) cell.count = static_cast<float>(std::exchange(totals_[cell.token], 0));
  add_document(cells_, dictionary_, counts);
  cells_.clear();
  return std::exchange(coverage_, {});
}

std::optional<TokenId> Encoder::find_in_any_modality(std::string_view token) const {
  for (ModalityId modality = 0; modality < dictionary_.modality_count(); ++modality) {
    if (const auto row = dictionary_.tokens().find(modality, token)) return row;
  }
  return std::nullopt;
}

// Nothing is known of how given tokens were made, so a typed one counts as it stands, or else as plain words.
void Encoder::match_typed_tokens(std::string_view text) {
  for (const std::string_view piece : split(text)) {
    if (const auto row = find_in_any_modality(piece)) {
      count(row, 1, piece);
      continue;
    }
    splitter_.split(piece, [&](std::string_view word) {
      const auto row = find_in_any_modality(word);
      count(row ? row : find_in_any_modality(unicode_lower(word)), 1, word);
    });
  }
}

void Encoder::count(std::optional<TokenId> row, float weight, std::string_view form) {
  constexpr std::size_t kExamples = 10;
  if (row) {
    ++coverage_.known;
    if (totals_[*row] == 0) cells_.push_back({*row, 0});
    totals_[*row] += weight;
    return;
  }
  ++coverage_.unknown;
  std::vector<std::string>& examples = coverage_.unknown_examples;
  if (examples.size() < kExamples && std::ranges::find(examples, form) == examples.end()) examples.emplace_back(form);
}

}  // namespace topicsmith
