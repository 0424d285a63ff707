#include "topicsmith/store/packed.h"

#include <fmt/core.h>

#include "topicsmith/model/rows/phi_arrays.h"
#include "topicsmith/store/json.h"
#include "topicsmith/store/stored_model.h"

namespace topicsmith {
namespace {

constexpr std::int64_t kPackedVersion = 2;

}  // namespace

void pack(Packer& packer, const Vocabulary& vocabulary) {
  packer.add(std::uint64_t{vocabulary.modalities().size()});
  for (const std::string& name : vocabulary.modalities()) packer.add(name);
  packer.add(std::uint64_t{vocabulary.size()});
  for (std::size_t id = 0; id < vocabulary.size(); ++id) {
    const Token& token = vocabulary[id];
    packer.add(token.modality).add(token.key).add(token.form).add(token.tf).add(token.df).add(token.damped_tf);
  }
}

Vocabulary unpack_vocabulary(Unpacker& unpacker) {
  Vocabulary vocabulary;
  for (auto left = unpacker.take<std::uint64_t>(); left > 0; --left)
    vocabulary.add_modality(unpacker.take<std::string>());
  for (auto left = unpacker.take<std::uint64_t>(); left > 0; --left) {
    vocabulary.put({unpacker.take<ModalityId>(), unpacker.take<std::string>(), unpacker.take<std::string>(),
                    unpacker.take<double>(), unpacker.take<std::uint64_t>(), unpacker.take<double>()});
  }
  return vocabulary;
}

void pack(Packer& packer, const SparseMatrix& matrix) {
  packer.add(matrix.offsets).add(matrix.columns).add(matrix.values);
}

SparseMatrix unpack_sparse_matrix(Unpacker& unpacker) {
  return {unpacker.take<std::vector<std::size_t>>(), unpacker.take<std::vector<std::uint32_t>>(),
          unpacker.take<std::vector<float>>()};
}

void pack(Packer& packer, const Level& level) {
  packer.add(exact_json(level));
  if (const kernels::SparsePhi* phi = level.phi.sparse()) {
    packer.add(std::uint64_t{0});  // rows in full
    packer.add(phi->offsets).add(phi->columns).add(phi->excess).add(phi->frequencies).add(phi->floors.cells());
  } else {
    packer.add(std::uint64_t{level.phi.rows}).add(level.phi.dense().cells());
  }
}

Level unpack_level(Unpacker& unpacker, const Dictionary& dictionary) {
  auto level = parse_json<Level>(unpacker.take<std::string>());
  if (const auto rows = unpacker.take<std::uint64_t>(); rows > 0) {
    Matrix<float> phi(rows, level.topics.size());
    unpacker.take_into(phi.view().cells());
    level.phi = share(std::move(phi));
    return level;
  }
  PhiArrays phi(dictionary, level.topics.size());
  unpacker.take_into(std::span(phi.offsets));
  phi.columns = unpacker.take<std::vector<std::uint16_t>>();
  phi.excess = unpacker.take<std::vector<float>>();
  unpacker.take_into(std::span(phi.frequencies));
  unpacker.take_into(phi.floors.view().cells());
  level.phi = share(std::move(phi));
  return level;
}

std::string packed(const Model& model) {
  Packer packer;
  packer.add(kPackedVersion).add(exact_json(ModelDescription{0, model.documents, model.dictionary.weighting()}));
  pack(packer, model.dictionary.tokens());
  packer.add(std::uint64_t{model.levels.size()});
  for (const Level& level : model.levels) pack(packer, level);
  return std::move(packer).finish();
}

Model unpack_model(std::string_view bytes) {
  Unpacker unpacker(bytes);
  if (const auto version = unpacker.take<std::int64_t>(); version > kPackedVersion) {
    throw Error(fmt::format("the model has format version {}, and this Topicsmith reads up to {}. Upgrade Topicsmith",
                            version, kPackedVersion));
  }
  const auto description = parse_json<ModelDescription>(unpacker.take<std::string>());
  Model model{Dictionary(unpack_vocabulary(unpacker), description.weighting), description.documents};
  for (auto left = unpacker.take<std::uint64_t>(); left > 0; --left)
    model.levels.push_back(unpack_level(unpacker, model.dictionary));
  return model;
}

}  // namespace topicsmith
