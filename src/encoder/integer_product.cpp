#include "topicsmith/encoder/integer_product.h"

#include <map>
#include <mutex>
#include <oneapi/dnnl/dnnl.hpp>

// Clang has no omp.h without its own runtime, and it is oneDNN's runtime that must be told.
extern "C" int omp_get_max_threads();
extern "C" void omp_set_num_threads(int threads);

namespace topicsmith {
namespace {

using DataType = dnnl::memory::data_type;
using Layout = dnnl::memory::format_tag;

/// Keeps oneDNN on this thread: OpenMP's own threads would compete with ours, and hang after a fork.
class NoOpenMpThreads {
 public:
  NoOpenMpThreads() { omp_set_num_threads(1); }
  NoOpenMpThreads(const NoOpenMpThreads&) = delete;
  NoOpenMpThreads& operator=(const NoOpenMpThreads&) = delete;
  ~NoOpenMpThreads() { omp_set_num_threads(before_); }

 private:
  int before_ = omp_get_max_threads();
};

dnnl::memory::desc matrix_of(std::size_t rows, std::size_t columns, DataType type, Layout layout) {
  return {{static_cast<dnnl::memory::dim>(rows), static_cast<dnnl::memory::dim>(columns)}, type, layout};
}

}  // namespace

struct IntegerProduct::Library {
  struct Code {
    dnnl::matmul::primitive_desc plan;
    dnnl::matmul product;
  };

  dnnl::engine engine{dnnl::engine::kind::cpu, 0};
  dnnl::memory::desc weights;
  std::mutex mutex;
  std::map<std::size_t, Code> by_rows;

  [[nodiscard]] dnnl::matmul::primitive_desc plan(std::size_t rows, std::size_t inputs, std::size_t outputs) const {
    dnnl::primitive_attr attributes;
    attributes.set_scratchpad_mode(dnnl::scratchpad_mode::user);  // or else only one thread could run it
    const auto values = matrix_of(rows, inputs, DataType::u8, Layout::ab);
    const auto sums = matrix_of(rows, outputs, DataType::s32, Layout::ab);
#if DNNL_VERSION_MAJOR < 3
    return {{values, weights, sums}, attributes, engine};
#else
    return {engine, values, weights, sums, attributes};
#endif
  }

  const Code& code(std::size_t rows, std::size_t inputs, std::size_t outputs) {
    const std::scoped_lock lock(mutex);
    if (!by_rows.contains(rows)) {
      const auto planned = plan(rows, inputs, outputs);
      by_rows.emplace(rows, Code{planned, dnnl::matmul(planned)});
    }
    return by_rows.at(rows);
  }

  [[nodiscard]] dnnl::memory borrow(const dnnl::memory::desc& shape, const void* data) const {
    return {shape, engine, const_cast<void*>(data)};  // NOLINT(cppcoreguidelines-pro-type-const-cast)
  }
};

IntegerProduct::IntegerProduct(std::size_t inputs, std::size_t outputs)
    : inputs_(inputs), outputs_(outputs), library_(std::make_unique<Library>()) {
  const NoOpenMpThreads alone;
  library_->weights = matrix_of(inputs, outputs, DataType::s8, Layout::any);
  library_->weights = library_->plan(128, inputs, outputs).weights_desc();
}

IntegerProduct::~IntegerProduct() = default;

std::size_t IntegerProduct::packed_bytes() const { return library_->weights.get_size(); }

void IntegerProduct::pack(const std::int8_t* weights, std::int8_t* packed) const {
  const NoOpenMpThreads alone;
  dnnl::memory from = library_->borrow(matrix_of(inputs_, outputs_, DataType::s8, Layout::ba), weights);
  dnnl::memory to = library_->borrow(library_->weights, packed);
  dnnl::stream stream(library_->engine);
  dnnl::reorder(from, to).execute(stream, from, to);
  stream.wait();
}

void IntegerProduct::multiply(const std::uint8_t* values, std::size_t rows, const std::int8_t* packed,
                              std::int32_t* sums) const {
  const NoOpenMpThreads alone;
  const auto& [plan, product] = library_->code((rows + kRowStep - 1) / kRowStep * kRowStep, inputs_, outputs_);
  dnnl::stream stream(library_->engine);
  product.execute(stream, {{DNNL_ARG_SRC, library_->borrow(plan.src_desc(), values)},
                           {DNNL_ARG_WEIGHTS, library_->borrow(library_->weights, packed)},
                           {DNNL_ARG_DST, library_->borrow(plan.dst_desc(), sums)},
                           {DNNL_ARG_SCRATCHPAD, dnnl::memory(plan.scratchpad_desc(), library_->engine)}});
  stream.wait();
}

}  // namespace topicsmith
