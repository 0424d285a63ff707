#include "topicsmith/corpus/repeats.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "topicsmith/corpus/copies.h"
#include "topicsmith/corpus/damping.h"
#include "topicsmith/corpus/ordered_sweep.h"

namespace topicsmith {
namespace {

std::vector<DocumentWeight> weigh_copies(std::span<const std::size_t> originals) {
  constexpr double kHarmless = 3;  // people do say the same thing, and without those texts topics were less stable
  std::vector<std::size_t> sizes(originals.size());
  for (const std::size_t original : originals) ++sizes[original];
  std::vector<DocumentWeight> weights(originals.size());
  for (std::size_t d = 0; d < originals.size(); ++d) {
    const auto copies = static_cast<double>(sizes[originals[d]]);
    if (originals[d] == d || copies <= kHarmless) continue;
    weights[d] = {static_cast<float>((kHarmless - 1 + std::log(copies / kHarmless)) / (copies - 1)), true};
  }
  return weights;
}

void cap_lengths(const Corpus& corpus, bool damped, std::span<DocumentWeight> weights, const Context& context) {
  std::vector<double> lengths(corpus.size());
  sweep(corpus, context, [&](std::size_t d) {
    for (const TokenCount& cell : corpus[d].counts()) lengths[d] += damped ? damp_count(cell.count) : cell.count;
  });
  std::vector<double> usual;
  for (std::size_t d = 0; d < corpus.size(); ++d) {
    if (!weights[d].is_copy && lengths[d] > 0) usual.push_back(lengths[d]);
  }
  if (usual.empty()) return;
  const auto long_one = usual.begin() + (std::ssize(usual) - 1) * 9 / 10;
  std::ranges::nth_element(usual, long_one);
  const double most = 5 * *long_one;
  for (std::size_t d = 0; d < corpus.size(); ++d) {
    if (lengths[d] > most) weights[d].factor *= static_cast<float>(most / lengths[d]);
  }
}

constexpr std::uint8_t kDfParts = 16;  // df is first counted in these

/// What one document adds to one token.
struct WeighedCell {
  TokenId token;
  float count;
  float factor;
  std::uint8_t df_parts;
  bool is_alone;

  void add_to(Frequency& frequency) const {
    frequency.tf += double{factor} * count;
    frequency.damped_tf += factor * damp_count(count);
    frequency.df += df_parts;
    if (is_alone) {
      ++frequency.alone;
    } else {
      frequency.has_company = true;
    }
  }
};

}  // namespace

Repeats Repeats::find(const Corpus& corpus, const Vocabulary& vocabulary, bool prose, bool damped,
                      const Context& context, std::shared_ptr<const Boilerplate> known) {
  context.report("Finding repeats", std::nullopt);
  const std::vector<TokenHash> hashes = hash_tokens(vocabulary);
  const bool has_order = prose || corpus.has_repeated_tokens();
  if (!known) {
    known = std::make_shared<const Boilerplate>(has_order ? Boilerplate::find(corpus, hashes, context) : Boilerplate());
  }
  std::vector<DocumentWeight> weights = weigh_copies(find_originals(corpus, hashes, *known, has_order, context));
  cap_lengths(corpus, damped, weights, context);
  return {std::move(known), corpus.weighted(std::move(weights))};
}

std::vector<Frequency> count_frequencies(const Corpus& corpus, const Vocabulary& vocabulary,
                                         const Boilerplate* boilerplate) {
  const std::vector<TokenHash> hashes = boilerplate != nullptr ? hash_tokens(vocabulary) : std::vector<TokenHash>();
  std::vector<Frequency> frequencies(vocabulary.size());
  const auto read = [&](Range documents, std::vector<WeighedCell>& batch) {
    batch.clear();
    std::vector<TokenCount> cells;
    for (std::size_t d = documents.begin; d < documents.end; ++d) {
      const Document document = corpus[d];
      document.all_counts(cells);
      const bool discounted =
          boilerplate != nullptr && boilerplate->discount(Wording::of(document, hashes), hashes, cells);
      const auto [factor, is_copy] = corpus.weight(d);
      for (const auto [token, count] : cells) {
        const float parts = is_copy ? 0 : kDfParts * std::min(discounted ? count : 1, 1.0F);
        batch.push_back({token, count, factor, static_cast<std::uint8_t>(parts), cells.size() == 1});
      }
    }
  };
  sweep_in_order<std::vector<WeighedCell>>(corpus, {}, read, [&](std::span<const WeighedCell> batch) {
    for (std::size_t i = 0; i < batch.size(); ++i) {
      __builtin_prefetch(&frequencies[batch[std::min(i + 24, batch.size() - 1)].token].damped_tf);
      batch[i].add_to(frequencies[batch[i].token]);
    }
  });
  for (Frequency& frequency : frequencies)
    frequency.df = std::max<std::uint64_t>(frequency.df / kDfParts, frequency.tf > 0 ? 1 : 0);
  return frequencies;
}

}  // namespace topicsmith
