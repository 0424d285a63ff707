#pragma once

#include <algorithm>
#include <span>
#include <string>
#include <vector>

#include "topicsmith/search/document_fields.h"
#include "topicsmith/search/document_set.h"
#include "topicsmith/search/field_pages.h"

namespace topicsmith {

/// One field of all the documents, as its distinct values and a code for each document.
class FieldCodes {
 public:
  /// Whether "date" means the documents' own dates, written as Date has them, and "id" and "title" their own where no
  /// field has that name.
  enum class Own : std::uint8_t { kLeftOut, kIncluded };

  FieldCodes(const DocumentFields& fields, const std::string& field, Own own, const Context& context);

  /// Of the distinct values.
  [[nodiscard]] std::size_t size() const { return values_.size(); }
  [[nodiscard]] const std::string& value(std::size_t index) const { return values_[index]; }
  /// How many times the documents have it.
  [[nodiscard]] std::size_t uses(std::size_t index) const { return uses_[index]; }

  /// Visits the index of each of a document's values.
  void for_each_value(std::size_t document, const auto& visit) const {
    if (codes_[document] == 0) return;
    visit(codes_[document] - 1);
    for (const FieldPage::Item item : std::ranges::equal_range(later_items_, document, {}, &FieldPage::Item::document))
      visit(item.value);
  }

  /// The documents that have a value which passes. `passes` takes a value's index, and is called from many threads.
  [[nodiscard]] DocumentSet documents_with(FunctionRef<bool(std::size_t)> passes, const Context& context) const;

 private:
  void take(FieldPage page, StringTable& known);

  std::vector<std::string> values_;
  std::vector<std::size_t> uses_;
  std::vector<std::uint32_t> codes_;          // by document: 1 + the index of its first value, or 0 if it has none
  std::vector<FieldPage::Item> later_items_;  // of lists, by document
};

}  // namespace topicsmith
