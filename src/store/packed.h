#pragma once

#include "topicsmith/base/packing.h"
#include "topicsmith/model/model.h"

namespace topicsmith {

void pack(Packer& packer, const Vocabulary& vocabulary);
Vocabulary unpack_vocabulary(Unpacker& unpacker);

void pack(Packer& packer, const SparseMatrix& matrix);
SparseMatrix unpack_sparse_matrix(Unpacker& unpacker);

/// A sparse Φ stays sparse.
void pack(Packer& packer, const Level& level);
Level unpack_level(Unpacker& unpacker, const Dictionary& dictionary);

/// It starts with the format version, since users store these.
std::string packed(const Model& model);
Model unpack_model(std::string_view bytes);

}  // namespace topicsmith
