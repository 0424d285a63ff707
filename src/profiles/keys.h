#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>

#include "topicsmith/base/strings.h"

// How the ids, codes and column names of tables of transactions are compared.
namespace topicsmith {

inline bool says_nothing(std::string_view cell) {
  return cell.empty() || (cell.size() <= 4 && (cell.back() < '0' || cell.back() > '9') &&
                          is_one_of(ascii_lower(cell), "na nan n/a #n/a null \\n <na> - —"));
}

/// A client or a code without the ".0" that pandas gives whole numbers; empty if the cell says that there is none.
inline std::string_view plain_key(std::string_view cell) {
  if (cell.size() > 2 && cell.ends_with(".0") && parse_count(cell.substr(0, cell.size() - 2))) cell.remove_suffix(2);
  return says_nothing(cell) ? std::string_view() : cell;
}

/// Finds keys as they are, or else as a spreadsheet leaves them, without their leading zeros.
template <class Value>
class KeyTable {
 public:
  explicit KeyTable(const std::map<std::string, Value>& entries) : entries_(entries) {
    for (const auto& [key, value] : entries) {
      const auto [entry, is_new] = loose_.emplace(without_zeros(key), &value);
      if (!is_new) entry->second = nullptr;
    }
  }

  [[nodiscard]] const Value* find(const std::string& key) const {
    if (const auto exact = entries_.find(key); exact != entries_.end()) return &exact->second;
    const auto loose = loose_.find(without_zeros(key));
    return loose == loose_.end() ? nullptr : loose->second;
  }

 private:
  static std::string without_zeros(const std::string& key) {
    return parse_count(key) ? std::to_string(*parse_count(key)) : key;
  }

  const std::map<std::string, Value>& entries_;
  std::map<std::string, const Value*> loose_;
};

/// The column of that name, if there is exactly one.
std::optional<std::size_t> find_column(std::span<const std::string> header, std::string_view name);

/// Whether `name` is the code's or, unless that is null, its group's.
bool names_code(const std::string& name, const std::string& code, const std::string* group);

}  // namespace topicsmith
