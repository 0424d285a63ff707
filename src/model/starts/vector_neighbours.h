#pragma once

#include "topicsmith/model/sample.h"

namespace topicsmith {

/// What sentence vectors say of the neighbours in a sample that has them.
struct VectorNeighbours {
  /// `latent` has the documents by their words, at unit length.
  VectorNeighbours(const Sample& sample, MatrixView<const float> latent, const Context& context);

  /// For each document, those with the largest cosines among the ones that share a landmark with it, largest first.
  SparseMatrix nearest;
  /// What words weigh beside vectors: √(n / 10), kept from 1 to 3, times a^max(2, n / 4). n is the median number of
  /// different words in a text, and a the share of close neighbours that words find alike too. So long texts go mostly
  /// by words, unless the texts are in several languages, which words would keep apart, or too few for their words to
  /// meet.
  float word_weight = 0;
};

}  // namespace topicsmith
