#include "topicsmith/kernels/mixtures.h"

#include <algorithm>
#include <numeric>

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

/// Writes out the document's rows of a sparse Φ, side by side.
void expand_rows(const MixtureJob& job, Range cells, const PackedDocument& document) {
  float* row = document.rows;
  for (std::size_t cell = cells.begin; cell < cells.end; ++cell, row += document.stride()) {
    prefetch_rows(*job.sparse_phi, job.counts.columns, cell);
    expand(*job.sparse_phi, job.counts.columns[cell], row);
  }
}

}  // namespace

void fit_all_topics(const MixtureJob& job, Range documents) {
  constexpr std::size_t kFloatsAhead = 1 << 15;  // of the next documents' rows: a small part of L2
  PackedDocument packed = scratch_document(job.counts, documents, job.theta.columns);
  packed.topics = job.theta.columns;
  const std::uint32_t* tokens = job.counts.columns.data();
  packed.phi = job.phi.data;
  packed.upcoming = {tokens, tokens, job.phi.data};
  for (std::size_t document = documents.begin; document < documents.end; ++document) {
    const Range cells = job.counts.cells(document);
    packed.number = job.first_document + document;
    packed.theta = job.theta[document].data();
    std::ranges::copy(job.start[job.start.rows == 1 ? 0 : document], packed.theta);
    packed.take_counts(job.counts, cells);
    if (job.sparse_phi != nullptr) {
      expand_rows(job, cells, packed);
    } else {
      packed.upcoming.next = std::max(packed.upcoming.next, tokens + cells.end);
      packed.upcoming.end = tokens + std::min(cells.end + kFloatsAhead / job.phi.stride(), job.counts.columns.size());
    }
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
