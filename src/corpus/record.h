#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "topicsmith/base/parallel.h"
#include "topicsmith/base/stream.h"
#include "topicsmith/corpus/vectors.h"

namespace topicsmith {

/// The modality of the words of prose.
inline constexpr std::string_view kTextModality = "text";
/// The modality of given tokens that name none, as in BigARTM.
inline constexpr std::string_view kDefaultModality = "@default_class";
/// The modality of the phrases that are found in prose.
inline constexpr std::string_view kPhraseModality = "phrases";
/// The modality that stands for sentence vectors in a model; see Landmarks.
inline constexpr std::string_view kVectorModality = "@vectors";
/// The transaction type of tokens that stand alone, as in BigARTM.
inline constexpr std::string_view kDefaultTransaction = "@default_transaction";

/// Any other modality of a table is one of its fields.
inline bool comes_from_prose(std::string_view modality) {
  return modality == kTextModality || modality == kPhraseModality;
}

inline constexpr std::size_t kMaxModalities = 1000;
inline constexpr std::size_t kMaxTokenBytes = 4096;
inline constexpr double kMaxTokenWeight = 1e12;  // leaves the kernels' floats room for n_dw / p(w|d)

/// A token that the input spells out, such as a tag or a Vowpal Wabbit feature.
struct GivenToken {
  std::string text;
  std::uint32_t modality = 0;  // index into Record::modalities
  float weight = 1;
  std::optional<std::uint32_t> position;  // in Record::text
  std::uint32_t shown_bytes = 0;          // there; more than its own if it is escaped
};

/// Tokens that share one topic, such as the item and the shop of a purchase. Its count is its first token's weight.
struct Transaction {
  std::string type;
  Range tokens;  // in Record::tokens
};

/// One document as read from a file.
struct Record {
  SourceLine place;
  std::string id;
  std::string text;  // the title, a line break if there is a title, and the body
  std::uint32_t title_bytes = 0;
  bool is_prose = true;  // otherwise `text` only shows the given tokens
  std::string fields;    // a JSON object with all else that the input holds, or empty
  std::string date;      // as written
  std::vector<std::string> modalities;
  std::vector<GivenToken> tokens;
  std::vector<Transaction> transactions;  // in order; the tokens outside them stand alone
  TextVectors vectors;                    // of a new text or a query, where the workspace has vectors

  std::string kept;  // what its reader needs to add to it later, such as a client's purchases

  // What it takes to give back the row that it was made of; see formats/tables/row_layout.h.
  std::shared_ptr<const std::string> layout;
  std::string cell_notes;

  std::uint32_t modality_index(std::string_view name);
};

class RecordSource : public Stream<Record> {
 public:
  [[nodiscard]] virtual std::optional<double> fraction_read() const = 0;
};

/// The next records, about a megabyte of them; none at the end.
std::vector<Record> read_batch(RecordSource& source);

}  // namespace topicsmith
