#include "topicsmith/model/e_step.h"

#include <algorithm>
#include <cmath>

#include "topicsmith/kernels/counters.h"
#include "topicsmith/model/algebra.h"
#include "topicsmith/model/hypergraph.h"

namespace topicsmith {

namespace {

bool takes_shortlists(const Block& block, const Phi& phi, const ThetaRules& rules) {
  return rules.subjects > 0 && block.counts.members.rows() == 0 && phi.is_sparse();
}

/// Among hundreds of topics, each odd word of a document finds one that happens to have it, and in training confirms it
/// there. Once θ has taken shape, a topic therefore needs about two of the document's tokens, or a hundredth of a short
/// one. A fiftieth cost search by topics a twentieth of its MAP, since a short text's single words do tell.
kernels::ThetaHook without_stray_topics(const kernels::ThetaHook& regularize) {
  return [&regularize](const kernels::InnerPass& pass, std::span<float> sum) {
    constexpr int kFromPass = 3;
    if (regularize) regularize(pass, sum);
    if (pass.number < kFromPass) return;
    const float least = pass.length * std::min(2.5F / static_cast<float>(pass.tokens.size()), 0.01F);
    std::ranges::transform(sum, sum.begin(), [=](float count) { return count < least ? 0 : count; });
  };
}

SparseMixtures fit_shortlists(const Block& block, const Phi& phi, const ThetaRules& rules, const Context& context) {
  constexpr std::size_t kPieceDocuments = 32;
  constexpr float kLeastShare = 1e-3F;
  const SparseMatrix& counts = block.counts.tokens;
  const Phi rows = phi.only(counts.columns);
  SparseMixtures mixtures{
      {}, std::vector<float>(counts.values.size()), std::vector<kernels::DocumentFit>(counts.rows())};
  const kernels::ThetaHook hook = without_stray_topics(rules.regularize);
  const kernels::ShortlistJob job{
      counts,      block.first_document, *rows.sparse(), rules.subjects, {rules.passes, hook, rules.tolerance},
      kLeastShare, mixtures.ratios,      mixtures.fits};
  std::vector<SparseMatrix> pieces((counts.rows() + kPieceDocuments - 1) / kPieceDocuments);
  parallel_for(context, {0, counts.rows()}, kPieceDocuments, [&](Range documents) {
    SparseMatrix& theta = pieces[documents.begin / kPieceDocuments] = kernels::fit_shortlists(job, documents);
    for (std::size_t row = 0; row < theta.rows(); ++row)
      normalize(std::span(theta.values).subspan(theta.offsets[row], theta.cells(row).size()));
  });
  mixtures.theta = stack_rows(pieces);
  return mixtures;
}

/// For a block without transactions. θ may keep more rows than the block has.
void fit_into(Mixtures& mixtures, const Block& block, const Phi& phi, const ThetaRules& rules, const Context& context) {
  const SparseMatrix& counts = block.counts.tokens;
  const Phi rows = phi.only(counts.columns);
  if (mixtures.theta.rows() < counts.rows() || mixtures.theta.columns() != phi.columns)
    mixtures.theta = Matrix<float>(counts.rows(), phi.columns);
  mixtures.ratios.resize(counts.values.size());
  mixtures.fits.resize(counts.rows());
  const kernels::MixtureJob job{counts,         block.first_document, rows.is_sparse() ? SharedMatrix() : rows.dense(),
                                rows.sparse(),  rules.start,          {rules.passes, rules.regularize, rules.tolerance},
                                mixtures.theta, mixtures.ratios,      mixtures.fits};
  for_rows_by_cells(context, counts.offsets, 2048, [&](Range documents) { kernels::fit_mixtures(job, documents); });
}

Mixtures fit_every_topic(const Block& block, const Phi& phi, const ThetaRules& rules, const Context& context) {
  if (block.counts.members.rows() > 0) return Hypergraph(block, phi.dense(), context).fit_theta(rules, context);
  Mixtures mixtures;
  fit_into(mixtures, block, phi, rules, context);
  return mixtures;
}

}  // namespace

Mixtures fit_theta(const Block& block, const Phi& phi, const ThetaRules& rules, const Context& context) {
  if (!takes_shortlists(block, phi, rules)) return fit_every_topic(block, phi, rules, context);
  auto [listed, ratios, fits] = fit_shortlists(block, phi, rules, context);
  Matrix<float> theta(block.size(), phi.columns);
  for (std::size_t row = 0; row < block.size(); ++row) {
    const Range cells = listed.cells(row);
    if (cells.size() == 0) std::ranges::copy(rules.start[0], theta[row].begin());
    for (std::size_t k = cells.begin; k < cells.end; ++k) theta[row][listed.columns[k]] = listed.values[k];
  }
  return {std::move(theta), std::move(ratios), std::move(fits)};
}

SparseMixtures fit_sparse_theta(const Block& block, const Phi& phi, const ThetaRules& rules, const Context& context) {
  if (takes_shortlists(block, phi, rules)) return fit_shortlists(block, phi, rules, context);
  auto [full, ratios, fits] = fit_every_topic(block, phi, rules, context);
  SparseMatrix theta;
  for (std::size_t row = 0; row < block.size(); ++row) {
    for (std::uint32_t t = 0; t < phi.columns && fits[row].explained > 0; ++t) {
      if (full[row][t] > 0) theta.add(t, full[row][t]);
    }
    theta.end_row();
  }
  return {std::move(theta), std::move(ratios), std::move(fits)};
}

TopicCounts count_all_topics(const Block& block, const kernels::SparsePhi& phi, MatrixView<const float> theta,
                             const Context& context) {
  const SparseMatrix& counts = block.counts.tokens;
  TopicCounts counted{Matrix<float>(counts.rows(), phi.topics()), std::vector<float>(counts.values.size())};
  for_rows_by_cells(context, counts.offsets, 2048, [&](Range documents) {
    kernels::count_topics(counts, phi, theta, documents, counted.ratios, counted.n_td);
  });
  return counted;
}

void e_step(const Block& block, MatrixView<const float> phi, const ThetaRules& rules, Counters& counters,
            const Context& context) {
  if (block.counts.members.rows() > 0) {
    Hypergraph(block, phi, context).e_step(rules, counters, context);
    return;
  }
  fit_into(counters.room, block, phi, rules, context);
  add_counters(block, phi, counters.room, counters, context);
}

void add_counters(const Block& block, MatrixView<const float> phi, const Mixtures& mixtures, Counters& counters,
                  const Context& context) {
  counters.add(block.counts.tokens, mixtures.ratios, mixtures.fits);
  const kernels::CounterJob job{block.by_token, mixtures.ratios, mixtures.theta, phi, counters.n_wt};
  for_rows_by_cells(context, block.by_token.offsets, 8192, [&](Range tokens) { kernels::add_counters(job, tokens); });
}

void Counters::clear_n_wt(const Context& context) {
  parallel_for(context, {0, n_wt.rows()}, 1024,
               [&](Range rows) { std::ranges::fill(n_wt.view().slice(rows.begin, rows.size()).cells(), 0.0); });
}

void Counters::clear(const Context& context) {
  clear_n_wt(context);
  reset();
}

void Likelihood::add(const SparseMatrix& counts, std::span<const float> ratios,
                     std::span<const kernels::DocumentFit> fits) {
  for (std::size_t row = 0; row < counts.rows(); ++row) {
    log_likelihood += fits[row].log_likelihood;
    explained += fits[row].explained;
    if (!fits[row].has_impossible) continue;
    for (std::size_t cell = counts.offsets[row]; cell < counts.offsets[row + 1]; ++cell) {
      if (ratios[cell] > 0) continue;
      unexplained += counts.values[cell];
      impossible[counts.columns[cell]] += counts.values[cell];
    }
  }
}

void Likelihood::reset() { *this = Likelihood(impossible.size()); }

double Likelihood::total(const Dictionary& dictionary) const {
  double sum = log_likelihood;
  for (std::size_t w = 0; w < impossible.size(); ++w) {
    if (impossible[w] > 0) sum += impossible[w] * std::log(dictionary.frequency(w));
  }
  return sum;
}

double Likelihood::perplexity(const Dictionary& dictionary) const {
  // A transaction of many tokens can be less likely than a double can say.
  return std::exp(std::min(-ratio(total(dictionary), explained + unexplained), 700.0));
}

}  // namespace topicsmith
