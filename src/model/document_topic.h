#pragma once

#include "topicsmith/corpus/counts.h"
#include "topicsmith/model/phi_column.h"

// What a set of documents says, without training.
namespace topicsmith {

/// n_w = Σ_d n_dw, by dictionary row.
std::vector<float> total_counts(const Counts& counts, const Dictionary& dictionary);

/// The topic of documents that have those totals. With g = norm(n) and the corpus's frequencies f, in each modality
///
///     φ_w = 0.95 norm(g_w² / (g_w + f_w)) + 0.05 f_w
///
/// A word keeps only the part that the corpus at large would not explain, as a background topic would take the rest.
/// Otherwise the topic would draw every text that is made of common words.
PhiColumn topic_of_counts(std::span<const float> totals, const Dictionary& dictionary, bool sparse);

}  // namespace topicsmith
