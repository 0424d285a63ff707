#include "topicsmith/kernels/mixtures.h"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "topicsmith/kernels/mixtures.cpp"
#include <hwy/foreach_target.h>
// The rest must follow foreach_target.h.
#include <hwy/highway.h>

#include "topicsmith/kernels/shortlist-inl.h"

HWY_BEFORE_NAMESPACE();
namespace topicsmith::kernels::HWY_NAMESPACE {
namespace {

/// Kept between calls, so that it stays in the cache.
PackedDocument scratch_document(const SparseMatrix& counts, Range documents, std::size_t topics) {
  std::size_t tokens = 0;
  for (std::size_t document = documents.begin; document < documents.end; ++document) {
    tokens = std::max(tokens, counts.cells(document).size());
  }
  thread_local Matrix<float> scratch;
  const std::size_t floats = PackedDocument::floats(topics, tokens);
  if (scratch.columns() < floats) scratch = Matrix<float>(1, floats);
  return {scratch.view().data, topics, tokens};
}

/// Packs the document's rows of Φ side by side.
void pack_rows(const MixtureJob& job, Range cells, PackedDocument& document) {
  constexpr std::size_t kAhead = 8;
  const std::span<const std::uint32_t> tokens = job.counts.columns;
  const std::size_t vectors = vectors_for(document.topics);
  const MatrixView<const float> phi = job.phi;
  float* HWY_RESTRICT packed = document.rows;
  for (std::size_t cell = cells.begin; cell < cells.end; ++cell, packed += vectors * kLanes) {
    if (job.sparse_phi != nullptr) {
      prefetch_rows(*job.sparse_phi, tokens, cell);
      expand(*job.sparse_phi, tokens[cell], packed);
      continue;
    }
    const float* later = phi[tokens[std::min(cell + kAhead, tokens.size() - 1)]].data();
    const float* row = phi[tokens[cell]].data();
    for (std::size_t t = 0; t < vectors * kLanes; t += kLanes) {
      __builtin_prefetch(later + t);
      hn::Store(hn::Load(kFloats, row + t), kFloats, packed + t);
    }
  }
  document.take_counts(job.counts, cells);
}

}  // namespace

void fit_all_topics(const MixtureJob& job, Range documents) {
  PackedDocument packed = scratch_document(job.counts, documents, job.theta.columns);
  packed.topics = job.theta.columns;
  for (std::size_t document = documents.begin; document < documents.end; ++document) {
    const Range cells = job.counts.cells(document);
    packed.number = job.first_document + document;
    packed.theta = job.theta[document].data();
    std::ranges::copy(job.start[job.start.rows == 1 ? 0 : document], packed.theta);
    pack_rows(job, cells, packed);
    job.fits[document] = run_inner_passes(packed, job.rules);
    std::copy_n(packed.ratios, cells.size(), job.ratios.data() + cells.begin);
  }
}

SparseMatrix fit_listed_topics(const ShortlistJob& job, Range documents) {
  PackedDocument packed = scratch_document(job.counts, documents, job.most_topics());
  Shortlist shortlist(job);
  SparseMatrix theta;
  for (std::size_t document = documents.begin; document < documents.end; ++document) {
    const Range cells = job.counts.cells(document);
    packed.number = job.first_document + document;
    shortlist.pack(cells, packed);
    job.fits[document] = run_inner_passes(packed, job.rules);
    std::copy_n(packed.ratios, cells.size(), job.ratios.data() + cells.begin);
    for (std::size_t k = 0; k < packed.topics; ++k) {
      if (packed.theta[k] >= job.least_share) theta.add(packed.shortlist[k], packed.theta[k]);
    }
    theta.end_row();
  }
  return theta;
}

}  // namespace topicsmith::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace topicsmith::kernels {

HWY_EXPORT(fit_all_topics);
HWY_EXPORT(fit_listed_topics);

void fit_mixtures(const MixtureJob& job, Range documents) { HWY_DYNAMIC_DISPATCH(fit_all_topics)(job, documents); }

SparseMatrix fit_shortlists(const ShortlistJob& job, Range documents) {
  return HWY_DYNAMIC_DISPATCH(fit_listed_topics)(job, documents);
}

}  // namespace topicsmith::kernels
#endif
