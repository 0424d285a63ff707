#pragma once

#include <span>
#include <string>
#include <vector>

#include "topicsmith/base/function_ref.h"
#include "topicsmith/corpus/corpus.h"
#include "topicsmith/profiles/histories.h"

// What a profile keeps, so that it can be made again with more purchases. docs/workspace-format.md has the layout.
namespace topicsmith {

/// How many of a client's rows had that value beside them.
struct AttributeCount {
  std::string attribute;
  std::string value;
  std::uint64_t rows = 0;
};

/// The same entries give the same bytes, in whatever order they and their codes came.
class HistoryPacker {
 public:
  /// They must outlive it.
  explicit HistoryPacker(const Names& codes);

  /// A code that the profile's text shows is kept as its place there.
  std::string pack(std::span<const Entry> entries, std::span<const AttributeCount> attributes, const Record& profile);

 private:
  void put_code(std::uint32_t code, std::string& bytes) const;

  const Names& codes_;
  std::vector<std::uint32_t> order_;   // of the codes
  std::vector<std::uint32_t> ranks_;   // by code: its place there
  std::vector<std::uint32_t> places_;  // by code: where the profile's text shows it
  std::vector<Entry> sorted_;          // with ranks for codes
};

/// Gives each purchase with the date that was written, and returns the attributes.
std::vector<AttributeCount> unpack_history(const Document& profile,
                                           FunctionRef<void(std::string_view code, float amount, Date date)> visit);

}  // namespace topicsmith
