#pragma once

#include <fmt/format.h>

#include <cmath>
#include <map>
#include <numbers>
#include <numeric>

#include "support/files.h"
#include "topicsmith/base/hash.h"
#include "topicsmith/encoder/encoder_settings.h"

namespace topicsmith::test {

inline std::string safetensors_of(const std::string& header, const std::string& values) {
  const std::uint64_t length = header.size();
  return std::string(reinterpret_cast<const char*>(&length), sizeof length) + header + values;
}

/// A random BERT whose pieces are letters, with the plain forward pass in doubles.
class TinyBert {
 public:
  using Row = std::vector<double>;
  static constexpr std::size_t kPositions = 40;

  explicit TinyBert(std::size_t width = 24, std::size_t heads = 2) : width_(width), heads_(heads) {
    for (char letter = 'a'; letter <= 'z'; ++letter) pieces_ += fmt::format("{0}\n##{0}\n", letter);
    add("embeddings.word_embeddings.weight", {kPieces, width}, 1);
    add("embeddings.position_embeddings.weight", {kPositions, width}, 0.5);
    add("embeddings.token_type_embeddings.weight", {2, width}, 0.5);
    add_norm("embeddings");
    for (const std::string layer : {"encoder.layer.0.", "encoder.layer.1."}) {
      for (const char* part : {"self.query", "self.key", "self.value", "output.dense"})
        add_linear(layer + "attention." + part, width, width);
      add_linear(layer + "intermediate.dense", kInner, width);
      add_linear(layer + "output.dense", width, kInner);
      add_norm(layer + "attention.output");
      add_norm(layer + "output");
    }
    write_config("");
    write_weights("F32");
    folder.write("vocab.txt", pieces_);
  }

  /// `first` are members with a comma after each, which hide those of the same name.
  void write_config(const std::string& first) const {
    folder.write("config.json", fmt::format(R"({{{} "model_type": "bert", "vocab_size": {}, "hidden_size": {},
      "num_attention_heads": {}, "intermediate_size": {}, "num_hidden_layers": 2, "max_position_embeddings": {}}})",
                                            first, kPieces, width_, heads_, kInner, kPositions));
  }

  void write_pooling(const std::string& config) const {
    std::filesystem::create_directory(folder / "1_Pooling");
    folder.write("1_Pooling/config.json", config);
    folder.write("modules.json",
                 R"([{"path": "", "type": "m.Transformer"}, {"path": "1_Pooling", "type": "m.Pooling"}])");
  }

  /// The type is F32 or BF16.
  void write_weights(const std::string& type, const std::string& prefix = "") const {
    const std::size_t size = type == "F32" ? 4 : 2;
    std::vector<std::string> entries;
    std::string bytes;
    for (const auto& [name, array] : arrays) {
      entries.push_back(fmt::format(R"("{}": {{"dtype": "{}", "shape": [{}], "data_offsets": [{}, {}]}})",
                                    prefix + name, type, fmt::join(array.shape, ","), bytes.size(),
                                    bytes.size() + size * array.values.size()));
      for (const float& value : array.values) bytes.append(reinterpret_cast<const char*>(&value) + 4 - size, size);
    }
    folder.write("model.safetensors", safetensors_of(fmt::format("{{{}}}", fmt::join(entries, ",")), bytes));
  }

  /// At unit length.
  [[nodiscard]] Row reference(const std::vector<std::uint32_t>& tokens, Pooling pooling = Pooling::kMean) const {
    std::vector<Row> x;
    for (const std::uint32_t token : tokens) {
      const Row place = sum(row("embeddings.position_embeddings.weight", x.size()),
                            row("embeddings.token_type_embeddings.weight", 0));
      x.push_back(norm("embeddings", sum(row("embeddings.word_embeddings.weight", token), place)));
    }
    for (const std::string layer : {"encoder.layer.0.", "encoder.layer.1."}) {
      const std::vector<Row> attended = attend(layer + "attention.self.", x);
      for (std::size_t i = 0; i < x.size(); ++i) {
        x[i] = norm(layer + "attention.output", sum(x[i], linear(layer + "attention.output.dense", attended[i])));
        Row inner = linear(layer + "intermediate.dense", x[i]);
        for (double& value : inner) value *= std::erfc(-value / std::numbers::sqrt2) / 2;
        x[i] = norm(layer + "output", sum(x[i], linear(layer + "output.dense", inner)));
      }
    }
    Row pooled = pooling == Pooling::kMean ? std::accumulate(x.begin(), x.end(), Row(width_), sum) : x[0];
    const double length = std::sqrt(std::inner_product(pooled.begin(), pooled.end(), pooled.begin(), 0.0));
    for (double& value : pooled) value /= length;
    return pooled;
  }

  struct Array {
    std::vector<std::size_t> shape;
    std::vector<float> values;
  };

  TemporaryFolder folder;
  std::map<std::string, Array> arrays;

 private:
  static constexpr std::size_t kPieces = 58;
  static constexpr std::size_t kInner = 136;

  void add(const std::string& name, const std::vector<std::size_t>& shape, double spread, double centre = 0) {
    std::vector<float> values(std::accumulate(shape.begin(), shape.end(), std::size_t{1}, std::multiplies()));
    for (float& value : values) value = static_cast<float>(centre + spread * (2 * random_.uniform() - 1));
    arrays[name] = {shape, values};
  }
  void add_linear(const std::string& name, std::size_t outputs, std::size_t inputs) {
    add(name + ".weight", {outputs, inputs}, 2 / std::sqrt(inputs));
    add(name + ".bias", {outputs}, 0.2);
  }
  void add_norm(const std::string& name) {
    add(name + ".LayerNorm.weight", {width_}, 0.5, 1);
    add(name + ".LayerNorm.bias", {width_}, 0.2);
  }

  static Row sum(Row a, const Row& b) {
    for (std::size_t i = 0; i < a.size(); ++i) a[i] += b[i];
    return a;
  }
  [[nodiscard]] Row row(const std::string& name, std::size_t number) const {
    const Array& array = arrays.at(name);
    const float* first = &array.values.at(number * array.shape.back());
    return {first, first + array.shape.back()};
  }
  [[nodiscard]] Row linear(const std::string& name, const Row& x) const {
    Row y = row(name + ".bias", 0);
    const float* weights = arrays.at(name + ".weight").values.data();
    for (std::size_t i = 0; i < y.size(); ++i)
      y[i] += std::inner_product(x.data(), x.data() + x.size(), weights + i * x.size(), 0.0);
    return y;
  }
  [[nodiscard]] Row norm(const std::string& name, Row x) const {
    const auto count = static_cast<double>(width_);
    x = sum(x, Row(width_, -std::reduce(x.begin(), x.end()) / count));
    const double deviation = std::sqrt(std::inner_product(x.begin(), x.end(), x.begin(), 0.0) / count);
    const Row gains = row(name + ".LayerNorm.weight", 0);
    for (std::size_t i = 0; i < width_; ++i) x[i] *= gains[i] / deviation;
    return sum(x, row(name + ".LayerNorm.bias", 0));
  }
  [[nodiscard]] std::vector<Row> attend(const std::string& name, const std::vector<Row>& x) const {
    std::vector<std::array<Row, 3>> qkv;
    for (const Row& token : x)
      qkv.push_back({linear(name + "query", token), linear(name + "key", token), linear(name + "value", token)});
    const std::size_t size = width_ / heads_;
    std::vector<Row> out(x.size(), Row(width_));
    for (std::size_t first = 0; first < width_; first += size) {
      for (std::size_t i = 0; i < x.size(); ++i) {
        const double* query = &qkv[i][0][first];
        double total = 0;
        for (const auto& other : qkv) {
          const double weight =
              std::exp(std::inner_product(query, query + size, &other[1][first], 0.0) / std::sqrt(size));
          total += weight;
          for (std::size_t d = first; d < first + size; ++d) out[i][d] += weight * other[2][d];
        }
        for (std::size_t d = first; d < first + size; ++d) out[i][d] /= total;
      }
    }
    return out;
  }

  std::size_t width_;
  std::size_t heads_;
  std::string pieces_ = "[PAD]\n[UNK]\n[CLS]\n[SEP]\n.\n:\n";
  Random random_{1};
};

}  // namespace topicsmith::test
