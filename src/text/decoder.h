#pragma once

#include <memory>
#include <string>
#include <string_view>

namespace topicsmith {

/// Converts a stream of bytes to UTF-8, piece by piece.
class Decoder {
 public:
  /// `encoding` is any name that ICU knows. A byte-order mark overrides it and is removed.
  explicit Decoder(std::string encoding);
  Decoder(const Decoder&) = delete;
  Decoder& operator=(const Decoder&) = delete;
  ~Decoder();

  /// Appends to `text`. At a byte that the encoding lacks it returns false, with all before that byte appended.
  [[nodiscard]] bool decode(std::string_view bytes, bool last, std::string& text);

  [[nodiscard]] const std::string& encoding() const { return encoding_; }

 private:
  struct Icu;
  std::string encoding_;
  std::unique_ptr<Icu> icu_;
  bool at_start_ = true;
};

}  // namespace topicsmith
