#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "topicsmith/base/system/random_access_file.h"

namespace topicsmith {

struct Tensor {
  std::string name;
  std::string type;  // such as F32
  std::vector<std::uint64_t> shape;
  std::uint64_t offset = 0;  // in the file
  std::uint64_t bytes = 0;
};

/// A file of named arrays: the length of a JSON header, the header, and the values.
class Safetensors {
 public:
  explicit Safetensors(const std::filesystem::path& path);

  [[nodiscard]] const std::string& name() const { return file_.name(); }
  [[nodiscard]] bool contains(const std::string& tensor) const { return tensors_.contains(tensor); }
  /// Throws unless it is there, of floats and of this shape, in which 0 stands for any size but 0.
  [[nodiscard]] const Tensor& find(const std::string& tensor, const std::vector<std::uint64_t>& shape) const;
  /// Reads values of a tensor that `find` gave, from number `first` on. Throws if one is not finite.
  void read(const Tensor& tensor, std::uint64_t first, std::span<float> values) const;

  /// Of every byte, in parallel.
  [[nodiscard]] std::uint64_t checksum() const;

 private:
  RandomAccessFile file_;
  std::map<std::string, Tensor> tensors_;
};

}  // namespace topicsmith
