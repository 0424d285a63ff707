#include "topicsmith/encoder/bert.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <mutex>
#include <numbers>

#include "topicsmith/base/parallel.h"
#include "topicsmith/encoder/model_file.h"
#include "topicsmith/kernels/transformer.h"

namespace topicsmith {
namespace {

/// Texts are packed, without padding, into batches of up to this many tokens.
constexpr std::size_t kBatchTokens = 256;

constexpr std::size_t round_up(std::size_t size, std::size_t step) { return (size + step - 1) / step * step; }

/// Widths are padded with zeros to what the kernels take.
constexpr std::size_t whole_blocks(std::size_t width) { return round_up(width, kernels::kTurnedBlock); }

void add_to(std::span<float> sum, std::span<const float> terms) {
  for (std::size_t i = 0; i < sum.size(); ++i) sum[i] += terms[i];
}

std::size_t count_tokens(std::span<const Bert::Tokens> texts) {
  std::size_t count = 0;
  for (const Bert::Tokens& text : texts) count += text.size();
  return count;
}

}  // namespace

/// One matrix of the file, and where its rows and columns go among the padded ones.
struct Bert::Source {
  /// Runs of `length` places, `step` apart from `first` on.
  struct Places {
    std::size_t length;
    std::size_t step = 0;
    std::size_t first = 0;

    std::size_t operator()(std::size_t i) const { return first + i / length * step + i % length; }
  };

  const Tensor& weights;
  const Tensor& biases;
  Places rows;
  Places columns;
  float factor = 1;
};

struct Bert::Buffers {
  Buffers(const Bert& bert, std::size_t rows)
      : x(rows, bert.products_[kQkv].inputs()),
        attended(rows, bert.products_[kOut].inputs()),
        sums(rows, std::max({bert.products_[kQkv].outputs(), bert.products_[kUp].outputs(), x.columns()})),
        bytes(rows, std::max(sums.columns(), attended.columns())),
        scales(1, rows),
        scratch(1, std::max(sums.columns(), kernels::attention_scratch(rows, bert.head_size_))) {}

  Matrix<float> x;
  Matrix<float> attended;
  Matrix<std::int32_t> sums;
  Matrix<std::uint8_t> bytes;
  Matrix<float> scales;
  Matrix<float> scratch;
};

Bert::Bert(const BertShape& shape, const std::filesystem::path& weights)
    : shape_(shape),
      head_size_(padded(shape.width / shape.heads)),
      file_(weights),
      prefix_(file_.contains("bert.embeddings.word_embeddings.weight") ? "bert." : ""),
      products_{{{whole_blocks(shape.width), 3 * shape.heads * head_size_},
                 {whole_blocks(shape.heads * head_size_), whole_blocks(shape.width)},
                 {whole_blocks(shape.width), whole_blocks(shape.inner_width)},
                 {whole_blocks(shape.inner_width), whole_blocks(shape.width)}}},
      words_(&find("embeddings.word_embeddings.weight", {shape.vocabulary, shape.width})),
      first_norm_(read_norm("embeddings.LayerNorm")),
      layers_(shape.layers) {
  // Every tensor is found first, so that the settings alone cannot ask for much memory.
  std::vector<std::vector<Source>> all;
  for (std::size_t i = 0; i < shape.layers * kSteps; ++i)
    all.push_back(sources(i / kSteps, static_cast<Step>(i % kSteps)));
  if (file_.contains(fmt::format("{}encoder.layer.{}.output.dense.weight", prefix_, shape.layers)))
    throw InputError({file_.name()}, "it has more layers than config.json says");

  const Tensor& positions = find("embeddings.position_embeddings.weight", {shape.positions, shape.width});
  std::vector<float> type(shape.width);
  file_.read(find("embeddings.token_type_embeddings.weight", {0, shape.width}), 0, type);
  positions_ = Matrix<float>(shape.positions, shape.width);
  for (std::size_t i = 0; i < shape.positions; ++i) {
    file_.read(positions, i * shape.width, positions_[i]);
    add_to(positions_[i], type);
  }

  std::vector<std::size_t> starts{0};
  for (std::size_t i = 0; i < all.size(); ++i)
    starts.push_back(starts.back() + round_up(products_[i % kSteps].packed_bytes(), 64));
  packed_ = allocate_zeros(starts.back());
  parallel_for({}, {0, shape.layers}, 1, [&](Range range) {
    Layer& layer = layers_[range.begin];
    for (const Step step : {kQkv, kOut, kUp, kDown}) {
      const std::size_t i = range.begin * kSteps + step;
      layer.linear[step].packed = static_cast<std::int8_t*>(packed_.get()) + starts[i];
      read_linear(all[i], step, layer.linear[step]);
    }
    layer.attention_norm = read_norm(fmt::format("encoder.layer.{}.attention.output.LayerNorm", range.begin));
    layer.output_norm = read_norm(fmt::format("encoder.layer.{}.output.LayerNorm", range.begin));
  });
}

const Tensor& Bert::find(const std::string& name, const std::vector<std::uint64_t>& shape) const {
  return file_.find(prefix_ + name, shape);
}

Matrix<float> Bert::read_norm(const std::string& name) const {
  const bool old = file_.contains(prefix_ + name + ".gamma");
  Matrix<float> norm(2, whole_blocks(shape_.width));
  file_.read(find(name + (old ? ".gamma" : ".weight"), {shape_.width}), 0, norm[0].first(shape_.width));
  file_.read(find(name + (old ? ".beta" : ".bias"), {shape_.width}), 0, norm[1].first(shape_.width));
  return norm;
}

std::vector<Bert::Source> Bert::sources(std::size_t layer, Step step) const {
  const auto source = [&](std::string_view part, std::size_t rows, std::size_t columns) {
    const std::string name = fmt::format("encoder.layer.{}.{}", layer, part);
    return Source{find(name + ".weight", {rows, columns}), find(name + ".bias", {rows}), {rows}, {columns}};
  };
  const std::size_t width = shape_.width;
  const std::size_t head = width / shape_.heads;
  if (step == kUp) return {source("intermediate.dense", shape_.inner_width, width)};
  if (step == kDown) return {source("output.dense", width, shape_.inner_width)};
  std::vector<Source> parts;
  if (step == kOut) {
    parts.push_back(source("attention.output.dense", width, width));
    parts[0].columns = {head, head_size_};
    return parts;
  }
  for (const char* part : {"attention.self.query", "attention.self.key", "attention.self.value"}) {
    parts.push_back(source(part, width, width));
    parts.back().rows = {head, 3 * head_size_, (parts.size() - 1) * head_size_};
  }
  parts[0].factor = std::numbers::log2e_v<float> / std::sqrt(static_cast<float>(head));  // eˢ = 2^(s log₂e)
  return parts;
}

void Bert::read_linear(std::span<const Source> sources, Step step, Linear& linear) const {
  constexpr std::size_t kRowsAtOnce = 32;
  const IntegerProduct& product = products_[step];
  Matrix<std::int8_t> rounded(product.outputs(), product.inputs());
  Matrix<float> row(1, product.inputs());
  linear.offsets = Matrix<std::int32_t>(1, product.outputs());
  linear.scales_and_biases = Matrix<float>(2, product.outputs());
  for (const Source& source : sources) {
    const std::size_t columns = source.weights.shape[1];
    std::vector<float> biases(source.weights.shape[0]);
    file_.read(source.biases, 0, biases);
    std::vector<float> block;
    for (std::size_t i = 0; i < biases.size(); ++i) {
      if (i % kRowsAtOnce == 0) {
        block.resize(std::min(kRowsAtOnce, biases.size() - i) * columns);
        file_.read(source.weights, i * columns, block);
      }
      std::ranges::fill(row[0], 0.0F);
      for (std::size_t k = 0; k < columns; k += source.columns.length)
        std::copy_n(&block[i % kRowsAtOnce * columns + k], source.columns.length, &row[0][source.columns(k)]);
      const std::size_t place = source.rows(i);
      const auto [offset, scale] = kernels::quantize_weights(row[0], rounded[place].data());
      linear.offsets[0][place] = offset;
      linear.scales_and_biases[0][place] = scale * source.factor;
      linear.scales_and_biases[1][place] = biases[i] * source.factor;
    }
  }
  product.pack(rounded.view().data, linear.packed);
}

void Bert::embed(std::span<const Tokens> texts, MatrixView<float> x) const {
  std::size_t row = 0;
  for (const Tokens& text : texts) {
    for (std::size_t i = 0; i < text.size(); ++i) {
      const std::span<float> values = x[row++].first(shape_.width);
      file_.read(*words_, text[i] * shape_.width, values);
      add_to(values, positions_[i]);
    }
  }
}

void Bert::run(std::span<const Tokens> texts, Buffers& buffers, const Context& context) const {
  const std::size_t rows = count_tokens(texts);
  const MatrixView<float> x = buffers.x.view().slice(0, rows);
  const MatrixView<float> attended = buffers.attended.view().slice(0, rows);
  const kernels::ByteRows bytes{buffers.bytes.view().data, buffers.scales.view().data};
  float* scratch = buffers.scratch.view().data;

  const auto multiply = [&](const Layer& layer, Step step) {
    const Linear& linear = layer.linear[step];
    std::int32_t* sums = buffers.sums.view().data;
    products_[step].multiply(bytes.values, rows, linear.packed, sums);
    return kernels::ProductRows{{sums, rows, products_[step].outputs()},
                                bytes.scales,
                                linear.offsets[0].data(),
                                linear.scales_and_biases[0].data(),
                                linear.scales_and_biases[1].data()};
  };
  const auto normalize = [&](const kernels::ProductRows* addend, const Matrix<float>& norm) {
    kernels::add_and_normalize(addend, {norm[0].data(), norm[1].data(), shape_.width, shape_.epsilon}, x, bytes,
                               scratch);
  };

  embed(texts, x);
  normalize(nullptr, first_norm_);
  for (const Layer& layer : layers_) {
    context.check();
    kernels::ProductRows product = multiply(layer, kQkv);
    std::size_t first = 0;
    for (const Tokens& text : texts) {
      kernels::ProductRows qkv = product;
      qkv.sums = qkv.sums.slice(first, text.size());
      qkv.row_scales += first;
      kernels::attend(qkv, shape_.heads, head_size_, attended.slice(first, text.size()), scratch);
      first += text.size();
    }
    kernels::quantize_rows(attended, bytes);
    product = multiply(layer, kOut);
    normalize(&product, layer.attention_norm);
    kernels::gelu(multiply(layer, kUp), bytes, scratch);
    product = multiply(layer, kDown);
    normalize(&product, layer.output_norm);
  }
}

void Bert::pool(MatrixView<const float> x, std::span<float> vector) const {
  const std::size_t rows = shape_.pooling == Pooling::kMean ? x.rows : 1;
  std::ranges::fill(vector, 0.0F);
  for (std::size_t row = 0; row < rows; ++row) add_to(vector, x[row]);
  for (float& value : vector) value /= static_cast<float>(rows);
  if (!std::ranges::all_of(vector, [](float value) { return std::isfinite(value); }))
    throw_damaged_model(file_.name(), "its weights overflow");
}

void Bert::encode(std::span<const Tokens> texts, const Context& context, std::span<float> vectors) const {
  std::vector<Range> batches;
  std::size_t most_rows = 0;
  for (std::size_t i = 0, rows = 0; i < texts.size(); ++i) {
    if (i == 0 || rows + texts[i].size() > kBatchTokens) {
      batches.push_back({i, i});
      rows = 0;
    }
    ++batches.back().end;
    rows += texts[i].size();
    most_rows = std::max(most_rows, rows);
  }

  std::mutex mutex;
  std::vector<std::unique_ptr<Buffers>> spare;
  parallel_for(context, {0, batches.size()}, 1, [&](Range range) {
    std::unique_ptr<Buffers> buffers;
    if (const std::scoped_lock lock(mutex); !spare.empty()) {
      buffers = std::move(spare.back());
      spare.pop_back();
    }
    if (!buffers) buffers = std::make_unique<Buffers>(*this, round_up(most_rows, IntegerProduct::kRowStep));
    const Range batch = batches[range.begin];
    run(texts.subspan(batch.begin, batch.size()), *buffers, context);
    for (std::size_t i = batch.begin, first = 0; i < batch.end; first += texts[i++].size()) {
      pool(buffers->x.view().slice(first, texts[i].size()), vectors.subspan(i * shape_.width, shape_.width));
    }
    const std::scoped_lock lock(mutex);
    spare.push_back(std::move(buffers));
  });
}

}  // namespace topicsmith
