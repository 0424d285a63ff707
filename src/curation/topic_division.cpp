#include "topicsmith/curation/topic_division.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "topicsmith/base/strings.h"
#include "topicsmith/model/starts/spectral_start.h"
#include "topicsmith/model/theta_entries.h"

namespace topicsmith {
namespace {

constexpr std::size_t kMostDivided = 20'000;  // documents
constexpr std::size_t kMostGrouped = 3'000;
constexpr int kDivisionPasses = 12;
constexpr float kLeastOwnPart = 0.02F;   // of a count, for it to be kept
constexpr double kUndividedCount = 0.5;  // of every word, which goes to the parts by their sizes

/// m, with a column for each token that it has, so that the work on it does not grow with the dictionary.
struct OwnCounts {
  SparseMatrix counts;
  std::vector<TokenId> rows;           // of the dictionary, by column, ascending
  std::vector<std::size_t> documents;  // by row
  std::vector<std::size_t> leading;    // the rows of those whose largest topic it is
};

void number_columns(OwnCounts& own, std::size_t tokens) {
  std::vector<std::uint32_t> columns(tokens);
  for (const TokenId row : own.counts.columns) columns[row] = 1;
  for (TokenId row = 0; row < tokens; ++row) {
    if (columns[row] == 0) continue;
    columns[row] = static_cast<std::uint32_t>(own.rows.size());
    own.rows.push_back(row);
  }
  for (std::uint32_t& column : own.counts.columns) column = columns[column];
}

OwnCounts count_own(const Editor& editor, std::size_t topic, std::span<const float> phi, const Context& context) {
  const Level& level = editor.level();
  const std::vector<std::size_t> all = editor.documents_with(topic);
  OwnCounts own;
  for (const std::size_t i : spread_sample(all.size(), kMostDivided)) own.documents.push_back(all[i]);
  const Block block(0, editor.level_trainer().scoring_trainer().collection().read(own.documents, context));
  const SparseMixtures mixtures = fit_sparse_theta(block, level.phi, inference_rules(editor.model(), level), context);
  const SparseMatrix& counts = block.counts.tokens;
  ThetaEntries theta;
  for (std::size_t row = 0; row < block.size(); ++row) {
    list_entries(mixtures.theta, row, theta);
    keep_subjects(theta, subject_count(level.topics));
    if (const auto entry = std::ranges::find(theta, topic, &ThetaEntry::topic); entry != theta.end()) {
      if (largest_entry(theta).topic == topic) own.leading.push_back(row);
      for (std::size_t cell = counts.offsets[row]; cell < counts.offsets[row + 1]; ++cell) {
        const float part = mixtures.ratios[cell] * phi[counts.columns[cell]] * entry->weight;
        if (part > kLeastOwnPart * counts.values[cell]) own.counts.add(counts.columns[cell], part);
      }
    }
    own.counts.end_row();
  }
  number_columns(own, phi.size());
  return own;
}

/// n_wk of groups of the leading documents.
Matrix<double> group_counts(const OwnCounts& own, const Editor& editor, const Vocabulary& vocabulary, std::size_t parts,
                            const Context& context) {
  std::vector<std::size_t> rows;
  std::vector<std::size_t> numbers;
  for (const std::size_t i : spread_sample(own.leading.size(), kMostGrouped))
    numbers.push_back(own.documents[rows.emplace_back(own.leading[i])]);
  const Dictionary& dictionary = editor.dictionary();
  const Corpus documents = editor.level_trainer().scoring_trainer().collection().corpus().subset(std::move(numbers));
  Sample sample(Collection(documents, vocabulary, dictionary, context, {.cached_bytes = 0}), context);

  // They are grouped by the topic's own words, or their other topics would divide them.
  sample.words = static_cast<std::size_t>(std::ranges::lower_bound(own.rows, sample.words) - own.rows.begin());
  sample.df.assign(sample.words, 0);
  sample.counts = {};
  for (const std::size_t i : sample.documents) {
    for (std::size_t cell = own.counts.offsets[rows[i]]; cell < own.counts.offsets[rows[i] + 1]; ++cell) {
      const std::uint32_t word = own.counts.columns[cell];
      if (word >= sample.words) continue;
      sample.counts.add(word, static_cast<float>(own.counts.values[cell] / dictionary.weight(0)));
      ++sample.df[word];
    }
    sample.counts.end_row();
  }
  sample.by_word = index_columns(sample.counts);

  const SparseMatrix members = SpectralStart(sample, parts, 1, context).memberships(parts, context);
  Matrix<double> n_wk(own.rows.size(), parts);
  for (std::size_t i = 0; i < members.rows(); ++i) {
    const Range cells = own.counts.cells(rows[sample.documents[i]]);
    for (std::size_t member = members.offsets[i]; member < members.offsets[i + 1]; ++member) {
      for (std::size_t cell = cells.begin; cell < cells.end; ++cell)
        n_wk[own.counts.columns[cell]][members.columns[member]] += members.values[member] * own.counts.values[cell];
    }
  }
  return n_wk;
}

/// How counts divide among the parts.
struct PartShares {
  explicit PartShares(MatrixView<const double> n_wk) : sizes(n_wk.columns, 1), lifts(n_wk.rows, n_wk.columns) {
    for (std::size_t w = 0; w < n_wk.rows; ++w) std::ranges::transform(sizes, n_wk[w], sizes.begin(), std::plus());
    const double total = std::accumulate(sizes.begin(), sizes.end(), 0.0);
    for (double& size : sizes) size /= total;
    for (std::size_t w = 0; w < n_wk.rows; ++w) {
      const double n_w = std::accumulate(n_wk[w].begin(), n_wk[w].end(), kUndividedCount);
      for (std::size_t k = 0; k < sizes.size(); ++k)
        lifts[w][k] = static_cast<float>((n_wk[w][k] / sizes[k] + kUndividedCount) / n_w);
    }
  }

  std::vector<double> sizes;  // p(k)
  Matrix<float> lifts;        // p(k|w) / p(k)
};

PartShares fit_parts(PartShares shares, const OwnCounts& own, std::span<const float> phi, int doc_passes,
                     const Context& context) {
  const std::size_t parts = shares.sizes.size();
  const Block block(0, without_transactions(own.counts));
  const ThetaRules rules{uniform_theta(std::vector<Topic>(parts)), doc_passes};
  for (int pass = 0; pass < kDivisionPasses; ++pass) {
    context.report("Splitting", ratio(pass, kDivisionPasses));
    Matrix<float> phi_k = std::move(shares.lifts);
    for (std::size_t w = 0; w < own.rows.size(); ++w) {
      for (float& value : phi_k[w]) value *= phi[own.rows[w]];
    }
    Counters counters(own.rows.size(), parts);
    e_step(block, phi_k, rules, counters, context);
    shares = PartShares(counters.n_wt);
  }
  return shares;
}

}  // namespace

void require_documents_to_split(const Topic& topic, std::size_t documents, std::size_t parts) {
  if (documents >= 2 * parts) return;
  throw UsageError(fmt::format("{} is the largest topic of {}, too few to split into {}", topic.id,
                               count_of(documents, "document"), parts));
}

Drafts divide_topic(const Editor& editor, std::size_t topic, std::size_t parts, const Vocabulary& vocabulary) {
  const Context& context = editor.level_trainer().context();
  const Dictionary& dictionary = editor.dictionary();
  const Draft& whole = editor.before[topic];
  require_room_in_full(parts, whole.phi.excess().size());
  const std::vector<float> phi = whole.phi.values(dictionary);
  const OwnCounts own = count_own(editor, topic, phi, context.silent());
  require_documents_to_split(whole, own.leading.size(), parts);
  const PartShares shares = fit_parts(PartShares(group_counts(own, editor, vocabulary, parts, context.silent())), own,
                                      phi, editor.level().doc_passes, context);
  Drafts drafts;
  std::vector<float> lifts(dictionary.size(), 1);
  for (std::size_t k = 0; k < parts; ++k) {
    for (std::size_t w = 0; w < own.rows.size(); ++w) lifts[own.rows[w]] = shares.lifts[w][k];
    std::vector<WeightedToken> excess(whole.phi.excess().begin(), whole.phi.excess().end());
    for (auto& [row, weight] : excess) weight *= lifts[row];
    const PhiColumn column = PhiColumn::listing(std::move(excess), whole.phi.floors());
    drafts.push_back({{.mass = whole.mass * shares.sizes[k], .banned = whole.banned}, column.normalized(dictionary)});
  }
  return drafts;
}

}  // namespace topicsmith
