#include "topicsmith/formats/tokens/corpus_writer.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

#include "topicsmith/formats/tokens/token_text.h"

namespace topicsmith {

CorpusWriter::CorpusWriter(const Vocabulary& vocabulary, std::span<const std::vector<TokenId>> kept)
    : vocabulary_(vocabulary), numbers_(vocabulary.size()) {
  for (const std::vector<TokenId>& tokens : kept) kept_.insert(kept_.end(), tokens.begin(), tokens.end());
  std::ranges::sort(kept_);
  for (std::size_t i = 0; i < kept_.size(); ++i) numbers_[kept_[i]] = static_cast<std::uint32_t>(i + 1);
}

std::vector<TokenCount> CorpusWriter::kept_counts(const Document& document) const {
  std::vector<TokenCount> cells;
  document.plain_counts(cells);
  std::erase_if(cells, [&](const TokenCount& cell) { return numbers_[cell.token] == 0; });
  return cells;
}

std::string CorpusWriter::vowpal_wabbit_line(const Document& document) const {
  // BigARTM needs a space after an id that stands alone.
  std::string line = escape_token(document.id()) + " ";
  std::string_view modality = kDefaultModality;
  const auto write = [&](TokenId id, float count) {
    const std::string& own = vocabulary_.modalities()[vocabulary_[id].modality];
    if (own != std::exchange(modality, own)) line += "|" + escape_token(own) + " ";
    line += escape_token(vocabulary_[id].form) + (count == 1 ? " " : fmt::format(":{} ", count));
  };
  std::map<TokenId, float> occurrences;
  for (const TokenId token : document.sequence()) ++occurrences[token];
  const auto counts_as_it_stands = [&](const TokenCount& cell) {
    return !occurrences.contains(cell.token) || occurrences[cell.token] == cell.count;
  };
  const std::vector<TokenCount> cells = kept_counts(document);
  const bool in_order = document.members().empty() && std::ranges::all_of(cells, counts_as_it_stands);
  for (const TokenId token : in_order ? document.sequence() : std::vector<TokenId>()) {
    if (numbers_[token] > 0) write(token, 1);
  }
  for (const TokenCount& cell : cells) {
    if (!in_order || !occurrences.contains(cell.token)) write(cell.token, cell.count);
  }
  for (std::span<const Member> rest = document.members(); !rest.empty(); rest = rest.subspan(rest[0].size)) {
    line += "||" + escape_token(vocabulary_.transaction_types()[rest[0].type]) + " ";
    modality = kDefaultModality;
    for (const Member& member : rest.first(rest[0].size)) {
      if (numbers_[member.token] > 0) write(member.token, member.count);
    }
    line += "|| ";
  }
  return line + '\n';
}

std::string CorpusWriter::uci_lines(const Document& document, std::size_t number) const {
  if (!document.members().empty()) throw UsageError("UCI files cannot hold transactions; use ‹format=vw›");
  std::vector<TokenCount> cells = kept_counts(document);
  std::ranges::sort(cells, {}, &TokenCount::token);
  std::string lines;
  for (const TokenCount& cell : cells) lines += fmt::format("{} {} {}\n", number, numbers_[cell.token], cell.count);
  return lines;
}

std::string CorpusWriter::uci_header(const Corpus& corpus) const {
  std::uint64_t cells = 0;
  for (std::size_t document = 0; document < corpus.size(); ++document) cells += kept_counts(corpus[document]).size();
  return fmt::format("{}\n{}\n{}\n", corpus.size(), kept_.size(), cells);
}

std::string CorpusWriter::uci_vocabulary() const {
  std::string lines;
  for (const TokenId id : kept_) {
    const std::string& modality = vocabulary_.modalities()[vocabulary_[id].modality];
    lines +=
        escape_token(vocabulary_[id].form) + (modality == kDefaultModality ? "" : " " + escape_token(modality)) + "\n";
  }
  return lines;
}

}  // namespace topicsmith
