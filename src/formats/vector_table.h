#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "topicsmith/corpus/vectors.h"
#include "topicsmith/formats/streams/source.h"

namespace topicsmith {

inline constexpr std::size_t kMaxVectorDimensions = 8192;

/// A user's own sentence vectors, a row for each text, laid out as NumPy does.
class VectorTable {
 public:
  struct Layout {
    std::size_t rows = 0;
    std::size_t columns = 0;
    char kind = 'f';  // or 'i'
    std::size_t item_bytes = 4;
    bool big_endian = false;
    bool by_column = false;
  };

  /// `bytes` must live as long as `owner`, or without one as long as this. Throws an InputError about `name` unless
  /// they fill the layout, and that could be of vectors.
  VectorTable(std::string name, Layout layout, std::string_view bytes, std::shared_ptr<const void> owner = nullptr);

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] std::size_t rows() const { return layout_.rows; }
  [[nodiscard]] std::size_t columns() const { return layout_.columns; }

  /// As the one passage of a text. A row of zeros gives none, and one that is not finite an InputError.
  [[nodiscard]] TextVectors vectors(std::size_t row, std::size_t text_bytes) const;

 private:
  [[nodiscard]] double cell(std::size_t row, std::size_t column) const;

  std::string name_;
  Layout layout_;
  std::string_view bytes_;
  std::shared_ptr<const void> owner_;
};

}  // namespace topicsmith
