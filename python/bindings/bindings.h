#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include <mutex>

#include "topicsmith/workspace/calls/service.h"

namespace topicsmith::python {

namespace nb = nanobind;

template <class T>
using Vector = nb::ndarray<const T, nb::ndim<1>, nb::c_contig, nb::device::cpu>;

/// SciPy's indptr, indices and data, and the number of columns.
using Csr = std::tuple<Vector<std::int64_t>, Vector<std::int64_t>, Vector<float>, std::size_t>;

/// Throws a UsageError unless the arrays agree and the values can be counts.
SparseMatrix sparse_matrix(const Csr& csr);

/// A copy without the padding.
template <class T>
nb::ndarray<nb::numpy, T> as_array(MatrixView<const T> matrix) {
  auto cells = std::make_unique<std::vector<T>>();
  cells->reserve(matrix.rows * matrix.columns + 1);
  for (std::size_t row = 0; row < matrix.rows; ++row)
    cells->insert(cells->end(), matrix[row].begin(), matrix[row].end());
  T* data = cells->data();
  const nb::capsule owner(cells.release(), [](void* held) noexcept { delete static_cast<std::vector<T>*>(held); });
  return {data, {matrix.rows, matrix.columns}, owner};
}

inline std::string_view view_of(const nb::bytes& bytes) { return {bytes.c_str(), bytes.size()}; }
inline nb::bytes bytes_of(std::string_view text) { return nb::bytes(text.data(), text.size()); }

/// Lets one thread watch and cancel a call that another makes.
class Job {
 public:
  [[nodiscard]] Context context() {
    return {[this](const Progress& progress) {
              const std::scoped_lock lock(mutex_);
              progress_ = {std::string(progress.stage), progress.fraction};
            },
            &cancelled_};
  }
  [[nodiscard]] std::pair<std::string, std::optional<double>> progress() {
    const std::scoped_lock lock(mutex_);
    return progress_;
  }
  void cancel() { cancelled_ = true; }

 private:
  std::mutex mutex_;
  std::pair<std::string, std::optional<double>> progress_;
  std::atomic<bool> cancelled_;
};

/// Runs the work without the GIL.
template <class Work>
auto released(std::optional<int> threads, const Work& work) {
  const nb::gil_scoped_release release;
  std::optional<decltype(work())> result;
  with_threads(std::clamp(threads.value_or(0), 0, 256), [&] { result.emplace(work()); });
  return std::move(result).value();
}

/// From the dictionary that `_inputs.py` and `_arguments.py` fill. It must outlive the result.
Attachments attachments_of(const nb::dict& given);

/// Each token's modality, and its form.
std::pair<std::vector<std::string>, std::vector<std::string>> token_names(const Dictionary& dictionary);
std::vector<std::string> topic_ids(std::span<const Topic> topics);

/// Of what `hooks.as_vector_table` returns, which must outlive the result.
VectorTable vector_table_of(nb::handle given);
/// Of what `hooks.as_embedder` returns; null for None.
std::shared_ptr<const Embedder> embedder_of(nb::handle function);

/// Makes the library's requests with urllib, in place of libcurl.
void fetch_through_python();
/// Gives the library pyarrow as its reader of Parquet.
void read_parquet_through_python();

void bind_vectors(nb::module_& module);
void bind_service(nb::module_& module);
void bind_model(nb::module_& module);
void bind_cluster(nb::module_& module);

}  // namespace topicsmith::python
