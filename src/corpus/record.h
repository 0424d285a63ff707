#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "topicsmith/base/error.h"

namespace topicsmith {

/// The modality of the words of prose.
inline constexpr std::string_view kTextModality = "text";
/// The modality of given tokens that name none, as in BigARTM.
inline constexpr std::string_view kDefaultModality = "@default_class";

inline constexpr std::size_t kMaxTokenBytes = 4096;
inline constexpr double kMaxTokenWeight = 1e12;  // leaves the kernels' floats room for n_dw / p(w|d)

/// A token that the input spells out, such as a tag or a Vowpal Wabbit feature.
struct GivenToken {
  std::string text;
  std::uint32_t modality = 0;  // index into Record::modalities
  float weight = 1;
  std::optional<std::uint32_t> position;  // in Record::text
};

/// One document as read from a file.
struct Record {
  SourceLine place;
  std::string id;
  std::string text;  // the title, a line break if there is a title, and the body
  std::uint32_t title_bytes = 0;
  bool is_prose = true;  // otherwise `text` only shows the given tokens
  std::string fields;    // a JSON object with all else that the input holds, or empty
  std::vector<std::string> modalities;
  std::vector<GivenToken> tokens;

  std::uint32_t modality_index(std::string_view name);
};

class RecordSource {
 public:
  RecordSource() = default;
  RecordSource(const RecordSource&) = delete;
  RecordSource& operator=(const RecordSource&) = delete;
  virtual ~RecordSource() = default;

  /// Nothing at the end.
  virtual std::optional<Record> next() = 0;
  [[nodiscard]] virtual std::optional<double> fraction_read() const = 0;
};

/// The next records, about a megabyte of them; none at the end.
std::vector<Record> read_batch(RecordSource& source);

}  // namespace topicsmith
