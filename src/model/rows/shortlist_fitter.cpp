#include "topicsmith/model/rows/shortlist_fitter.h"

#include <numeric>

namespace topicsmith {

ShortlistFitter::ShortlistFitter(const kernels::SparsePhi& phi, std::size_t subjects, const Context& context)
    : phi_(phi), subjects_(subjects), inverse_sums_(phi.tokens()) {
  std::vector<double> floors;
  for (std::size_t i = 0; i < phi.floors.rows; ++i)
    floors.push_back(std::accumulate(phi.floors[i].begin(), phi.floors[i].end(), 0.0));
  for_rows_by_cells(context, phi.offsets, 1 << 16, [&](Range tokens) {
    for (std::size_t w = tokens.begin; w < tokens.end; ++w) {
      const auto excess = phi.excess.subspan(phi.offsets[w], phi.entries(w).size());
      const std::size_t floor = 2 * phi.modality(w);
      const double sum =
          std::reduce(excess.begin(), excess.end()) + floors[floor] + phi.frequencies[w] * floors[floor + 1];
      inverse_sums_[w] = sum < kernels::kMinProbability ? 0 : static_cast<float>(1 / sum);
    }
  });
}

SparseMixtures ShortlistFitter::fit(const Block& block, const kernels::InnerRules& rules,
                                    const Context& context) const {
  constexpr std::size_t kPieceDocuments = 32;
  constexpr float kLeastShare = 1e-3F;
  const SparseMatrix& counts = block.counts.tokens;
  SparseMixtures mixtures{
      {}, std::vector<float>(counts.values.size()), std::vector<kernels::DocumentFit>(counts.rows())};
  const kernels::ShortlistJob job{counts,      block.first_document, phi_,         inverse_sums_, subjects_, rules,
                                  kLeastShare, mixtures.ratios,      mixtures.fits};
  std::vector<SparseMatrix> pieces((counts.rows() + kPieceDocuments - 1) / kPieceDocuments);
  parallel_for(context, {0, counts.rows()}, kPieceDocuments, [&](Range documents) {
    pieces[documents.begin / kPieceDocuments] = kernels::fit_shortlists(job, documents);
  });
  mixtures.theta = stack_rows(pieces);
  return mixtures;
}

}  // namespace topicsmith
