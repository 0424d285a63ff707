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
  /// Whether it failed as the encoding is UTF-16 or UTF-32 of no stated order, and the bytes had no mark.
  [[nodiscard]] bool lacks_byte_order() const;

 private:
  struct Icu;
  std::string encoding_;
  std::unique_ptr<Icu> icu_;
  bool at_start_ = true;
};

/// The encoding that browsers take a page's label for, such as cp1252 for ISO-8859-1: what is labelled so was mostly
/// written in the wider one. UTF-8 for an unknown label.
std::string browser_encoding(std::string_view label);

}  // namespace topicsmith
