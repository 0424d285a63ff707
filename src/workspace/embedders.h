#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "topicsmith/corpus/embedder.h"
#include "topicsmith/formats/vector_table.h"
#include "topicsmith/store/descriptions.h"

namespace topicsmith {

/// The user's own vectors for the texts of one call, in one of three forms or none.
struct GivenVectors {
  std::optional<std::string> file;  // .npy
  std::shared_ptr<const VectorTable> table;
  std::shared_ptr<const Embedder> function;

  [[nodiscard]] bool empty() const { return !file && !table && !function; }
  /// That of the file or in memory; null for a function.
  [[nodiscard]] std::shared_ptr<const VectorTable> open_table(const Context& context) const;
};

/// Throws a UsageError unless vectors of this width can stand beside the stored ones.
void require_same_width(std::size_t width, const VectorsInfo& stored);

/// The same function, held to one result for each text and to the stored vectors' width.
std::shared_ptr<const Embedder> with_checks(std::shared_ptr<const Embedder> function, const VectorsInfo& stored);

struct LoadedEncoder {
  VectorsInfo info;  // without its counts
  std::shared_ptr<const Embedder> embedder;
};

/// Finds what gives new texts their vectors, and keeps the last encoder loaded. Many threads may use it.
class Embedders {
 public:
  /// `own` serves where the vectors are the user's own.
  explicit Embedders(std::shared_ptr<const Embedder> own = nullptr) : own_(std::move(own)) {}

  /// What made these vectors; null if they are the user's own, and there is no function for them.
  [[nodiscard]] std::shared_ptr<const Embedder> of(const VectorsInfo& stored, const Context& context);
  /// By its folder, or by its name on the hub.
  [[nodiscard]] LoadedEncoder named(const std::string& name, const Context& context);

 private:
  std::shared_ptr<const Embedder> own_;
  std::mutex loading_;
  LoadedEncoder last_;
};

}  // namespace topicsmith
