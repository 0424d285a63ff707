#include "topicsmith/store/stored_phi.h"

#include <fmt/core.h>

#include "topicsmith/base/column.h"

namespace topicsmith {
namespace {

std::filesystem::path phi_file(const std::filesystem::path& folder, std::size_t level, std::string_view suffix) {
  return folder / fmt::format("phi-{}{}", level + 1, suffix);
}

}  // namespace

void save_phi(const Phi& phi, const std::filesystem::path& folder, std::size_t level, const Context& context) {
  const auto save = [&]<class T>(std::string_view name, std::span<const T> values) {
    constexpr std::size_t kStep = 1 << 20;
    ColumnWriter<T> file(phi_file(folder, level, name));
    for (; !values.empty(); values = values.subspan(std::min(kStep, values.size()))) {
      context.check();
      file.append(values.first(std::min(kStep, values.size())));
    }
    file.finish();
  };
  // Matrices keep their padding, so that the kernels can read the mapped files.
  if (const kernels::SparsePhi* sparse = phi.sparse()) {
    save(".offsets", sparse->offsets);
    save(".topics", sparse->columns);
    save(".excess", sparse->excess);
    save(".frequencies", sparse->frequencies);
    save(".modalities", sparse->modality_ends);
    save(".floors", sparse->floors.cells());
  } else {
    save("", phi.dense().cells());
  }
}

Phi load_phi(const std::filesystem::path& folder, std::size_t level, const Dictionary& dictionary, std::size_t topics) {
  const auto files = std::make_shared<std::vector<std::shared_ptr<const void>>>();
  const auto load = [&]<class T>(std::string_view name, std::size_t size, std::span<const T>& values) {
    const Column<T> file(phi_file(folder, level, name));
    files->push_back(file.owner());
    values = file.slice(0, size);
  };
  const auto load_matrix = [&](std::string_view name, std::size_t rows) {
    std::span<const float> cells;
    load(name, rows * padded(topics), cells);
    return MatrixView<const float>{cells.data(), rows, topics};
  };
  if (!std::filesystem::exists(phi_file(folder, level, ".floors")))
    return SharedMatrix{load_matrix("", dictionary.size()), files};
  kernels::SparsePhi sparse{.floors = load_matrix(".floors", 2 * dictionary.modality_count())};
  load(".offsets", dictionary.size() + 1, sparse.offsets);
  load(".topics", sparse.offsets.back(), sparse.columns);
  load(".excess", sparse.offsets.back(), sparse.excess);
  load(".frequencies", dictionary.size(), sparse.frequencies);
  load(".modalities", dictionary.modality_count(), sparse.modality_ends);
  return {sparse, files};
}

}  // namespace topicsmith
