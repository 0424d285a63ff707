#include "topicsmith/corpus/encoder.h"

#include <algorithm>
#include <utility>

#include "topicsmith/base/strings.h"
#include "topicsmith/corpus/phrases.h"

namespace topicsmith {

Encoder::Encoder(const Dictionary& dictionary, const AnalyzerSettings& settings, std::optional<ModalityId> hidden)
    : dictionary_(dictionary),
      prose_(settings.prose),
      hidden_(hidden ? dictionary.rows(*hidden) : Range{}),
      analyzer_(settings),
      totals_(dictionary.size()) {}

Coverage Encoder::encode(const Record& record, Counts& counts, const Context& context) {
  const std::vector<Occurrence> occurrences = analyzer_.analyze(record, context);
  const std::vector<Spelling>& spellings = analyzer_.spellings();
  while (rows_.size() < spellings.size()) {
    const Spelling& spelling = spellings[rows_.size()];
    rows_.push_back(dictionary_.find(spelling.modality, spelling.term.key));
  }
  for (std::size_t i = 0; i < occurrences.size();) {
    const Occurrence& occurrence = occurrences[i];
    if (occurrence.transaction == nullptr) {
      count(rows_[occurrence.spelling], occurrence.weight, spellings[occurrence.spelling].term.form);
      ++i;
    } else {
      add_transaction(record, std::span(occurrences).subspan(i, occurrence.transaction->tokens.size()), counts);
      i += occurrence.transaction->tokens.size();
    }
  }
  if (record.is_prose && prose_) match_phrases(record, occurrences);
  if (record.is_prose && !prose_) match_typed_tokens(record.text);

  for (TokenCount& cell : cells_) cell.count = static_cast<float>(std::exchange(totals_[cell.token], 0));
  counts.end_document(cells_, dictionary_);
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

void Encoder::add_transaction(const Record& record, std::span<const Occurrence> members, Counts& counts) {
  std::vector<TokenId> rows;
  for (const Occurrence& member : members) {
    if (const auto row = rows_[member.spelling]; row && !hidden_.contains(*row)) rows.push_back(*row);
    note(rows_[member.spelling].has_value(), analyzer_.spellings()[member.spelling].term.form);
  }
  const Transaction& transaction = *members.front().transaction;
  counts.add_transaction(
      rows, dictionary_.weigh_transaction(transaction.type, record.tokens[transaction.tokens.begin].weight));
}

void Encoder::match_phrases(const Record& record, std::span<const Occurrence> words) {
  const auto phrases = dictionary_.tokens().find_modality(kPhraseModality);
  if (!phrases) return;
  std::string key;
  for (std::size_t first = 0; first < words.size(); ++first) {
    key = analyzer_.spellings()[words[first].spelling].term.key;
    for (std::size_t next = first + 1; next < std::min(first + kMaxPhraseWords, words.size()); ++next) {
      if (!are_adjacent(record.text, record.title_bytes, words[next - 1].span, words[next].span)) break;
      key.append(1, ' ').append(analyzer_.spellings()[words[next].spelling].term.key);
      if (const auto row = dictionary_.tokens().find(*phrases, key)) add(*row, 1);
    }
  }
}

void Encoder::count(std::optional<TokenId> row, float weight, std::string_view form) {
  if (row) add(*row, weight);
  note(row.has_value(), form);
}

void Encoder::add(TokenId row, float weight) {
  if (hidden_.contains(row)) return;
  if (totals_[row] == 0) cells_.push_back({row, 0});
  totals_[row] += weight;
}

void Encoder::note(bool known, std::string_view form) {
  constexpr std::size_t kExamples = 10;
  if (known) {
    ++coverage_.known;
    return;
  }
  ++coverage_.unknown;
  std::vector<std::string>& examples = coverage_.unknown_examples;
  if (examples.size() < kExamples && std::ranges::find(examples, form) == examples.end()) examples.emplace_back(form);
}

}  // namespace topicsmith
