#include "topicsmith/model/memory_need.h"

#include <fmt/core.h>

#include "topicsmith/base/memory.h"
#include "topicsmith/base/strings.h"
#include "topicsmith/model/rows/phi_arrays.h"
#include "topicsmith/model/rows/sparse_counters.h"
#include "topicsmith/model/sample.h"

namespace topicsmith {
namespace {

struct LevelBytes {
  double training;
  double phi;
};

LevelBytes dense_bytes(const LevelPlan& plan, const Dictionary& dictionary, bool has_parents) {
  const auto cells = static_cast<double>(dictionary.size() * padded(plan.topics.size()));
  // The counters and Φ twice; more counters for parents and online; and two matrices for a start or a thetaless step.
  const bool has_extra = plan.start != StartKind::kRandom || plan.thetaless;
  // Each thread packs the rows of a parent's pseudo-document, which holds some of the tokens.
  const double packed = has_parents ? static_cast<double>(std::min<std::size_t>(thread_count(), 8)) : 0;
  return {cells * (16 + (has_parents ? 8 : 0) + (plan.online ? 8 : 0) + (has_extra ? 8 : 0) + packed), cells * 4};
}

/// As if every token filled its room.
LevelBytes sparse_bytes(const LevelPlan& plan, const Dictionary& dictionary) {
  double counters = 0;
  double phi = 0;
  for (std::size_t w = 0; w < dictionary.size(); ++w) {
    const std::size_t room = SparseCounters::capacity(dictionary.tokens()[w].df, plan.topics.size());
    counters += static_cast<double>(10 + 6 * room);
    phi += static_cast<double>(16 + 6 * stored_length(room, plan.topics.size()));
  }
  return {counters + phi, phi};
}

/// An estimate of the most memory, in bytes, that training these levels and indexing them takes, beside the blocks of
/// documents that it chooses to keep.
double memory_need(std::span<const LevelPlan> plans, const Dictionary& dictionary, std::uint64_t documents) {
  const auto tokens = static_cast<double>(dictionary.size());
  const auto finest = static_cast<double>(padded(plans.back().topics.size()));
  const double cells = cells_in(dictionary, {0, dictionary.size()});
  const BlockLimits limits;
  const double block_cells = std::min(cells, static_cast<double>(limits.cells));
  const auto block_documents =
      std::min(static_cast<double>(limits.documents), ratio(block_cells, ratio(cells, documents)));
  // The program; three copies of the tokens; one block, with its ratios and θ.
  const double always = 60e6 + 400 * tokens + 40 * block_cells + 4 * block_documents * finest;

  const auto sampled = static_cast<double>(std::min<std::uint64_t>(documents, sample_size(dictionary, documents)));
  const double rank = std::min(finest, 224.0);
  const double sample = 16 * sampled * ratio(cells, documents) + 4 * rank * sampled;
  const double start = 20 * sampled * ratio(cells, documents) +
                       4 * rank * (2 * static_cast<double>(dictionary.rows(0).size()) + 3 * sampled);

  double finished = 0;
  double pseudo_documents = 0;
  double peak = 0;
  for (const LevelPlan& plan : plans) {
    const LevelBytes level =
        plan.sparse ? sparse_bytes(plan, dictionary) : dense_bytes(plan, dictionary, &plan != plans.data());
    peak = std::max(
        peak, finished + pseudo_documents + level.training + (plan.start == StartKind::kRandom ? 0 : sample + start));
    finished += level.phi;
    // A token is in about as many parents' pseudo-documents as it has topics.
    pseudo_documents = 0;
    for (std::size_t w = 0; w < dictionary.size(); ++w)
      pseudo_documents += 24 * static_cast<double>(std::min<std::uint64_t>(dictionary.tokens()[w].df, plan.subjects));
  }
  // The word index holds some of its postings at a time, and the topic index those of one level.
  const double indexing = std::max(11 * std::min(cells, 68e6), 200 * static_cast<double>(documents));
  return always + std::max(peak, finished + indexing);
}

}  // namespace

std::size_t spare_memory(std::span<const LevelPlan> plans, const Dictionary& dictionary, std::uint64_t documents) {
  const LevelPlan& finest = plans.back();
  const bool could_be_sparse = !finest.sparse && finest.subjects >= kSparseTopicsFrom;
  return static_cast<std::size_t>(require_memory(
      memory_need(plans, dictionary, documents), finest.memory,
      fmt::format("training {} over {}", count_of(finest.subjects, "topic"), count_of(dictionary.size(), "term")),
      fmt::format("Give it more with ‹memory›, use fewer topics, or import with a higher ‹min_df›{}",
                  could_be_sparse ? ". The default recipe, with nothing added, needs far less" : "")));
}

}  // namespace topicsmith
