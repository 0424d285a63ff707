#include "topicsmith/corpus/boilerplate.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "topicsmith/corpus/phrases.h"

namespace topicsmith {
namespace {

constexpr std::string_view kBoilerplateFile = "boilerplate";

/// They cannot be stop words, since "al" and "op" mean something alone.
std::array<std::pair<TokenHash, TokenHash>, 3> citation_formulas() {
  const auto words = [](std::string_view first, std::string_view second) {
    return std::pair(hash_token(kTextModality, first), hash_token(kTextModality, second));
  };
  return {words("et", "al"), words("op", "cit"), words("loc", "cit")};
}

}  // namespace

double passage_weight(std::size_t documents, std::size_t harmless) {
  return std::min(1.0, std::floor(16 * ratio(harmless * harmless, documents * documents)) / 16);
}

Boilerplate::Boilerplate(std::vector<Entry> entries) : entries_(std::move(entries)), hashes_(entries_.size()) {
  std::ranges::sort(entries_, {}, &Entry::verbatim);
  for (const Entry& entry : entries_) {
    hashes_.add(entry.hash);
    weights_.emplace(entry.verbatim, static_cast<float>(entry.weight));
    has_lines_ = has_lines_ || entry.verbatim == entry.hash;
  }
}

std::vector<float> Boilerplate::weights(const Wording& wording) const {
  std::vector<float> weights;
  const auto lower = [&](Range tokens, float weight) {
    weights.resize(wording.tokens.size(), 1);
    for (float& own : std::span(weights).subspan(tokens.begin, tokens.size())) own = std::min(own, weight);
  };
  static const auto citations = citation_formulas();
  for (std::size_t i = 0; i + 1 < wording.tokens.size(); ++i) {
    for (const auto& [first, second] : citations) {
      if (wording.tokens[i] == first && wording.tokens[i + 1] == second) lower({i, i + 2}, 0);
    }
  }
  if (entries_.empty()) return weights;
  const auto weigh = [&](const Excerpt& passage) {
    if (!hashes_.find(passage.hash)) return;
    const auto found = weights_.find(passage.verbatim(wording));
    if (found != weights_.end()) lower(passage.tokens(wording), found->second);
  };
  for_each_run(wording, weigh);
  if (has_lines_) for_each_edge_line(wording, weigh);
  return weights;
}

bool Boilerplate::discount(const Wording& wording, std::span<const TokenHash> hashes,
                           std::vector<TokenCount>& cells) const {
  const std::vector<float> kept = weights(wording);
  if (kept.empty()) return false;
  KeyMap<float> losses(64);
  for (std::size_t first = 0; first < kept.size(); ++first) {
    const std::span<const float> ahead = std::span(kept).subspan(first, std::min(kMaxPhraseWords, kept.size() - first));
    if (std::ranges::min(ahead) == 1) continue;
    losses[wording.tokens[first]] += 1 - ahead[0];
    // A phrase weighs as its lightest word.
    for (std::size_t size = 2; size <= ahead.size(); ++size) {
      const std::size_t last = first + size - 1;
      if (!are_adjacent(wording.text(), wording.title_bytes, wording.spans()[last - 1], wording.spans()[last])) break;
      losses[hash_run({&wording.tokens[first], size})] += 1 - std::ranges::min(ahead.first(size));
    }
  }
  for (TokenCount& cell : cells) {
    if (const auto loss = losses.find(hashes[cell.token]); loss != losses.end()) cell.count -= loss->second;
  }
  std::erase_if(cells, [](const TokenCount& cell) { return cell.count <= 0; });
  return true;
}

void Boilerplate::save(const std::filesystem::path& folder) const {
  write_column<Entry>(folder / kBoilerplateFile, entries_);
}

std::shared_ptr<const Boilerplate> Boilerplate::load(const std::filesystem::path& folder) {
  if (!std::filesystem::exists(folder / kBoilerplateFile)) return nullptr;
  return std::make_shared<const Boilerplate>(read_column<Entry>(folder / kBoilerplateFile));
}

}  // namespace topicsmith
