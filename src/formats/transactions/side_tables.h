#pragma once

#include "topicsmith/base/strings.h"
#include "topicsmith/formats/options.h"

namespace topicsmith {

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

struct ClientTable {
  std::vector<std::string> columns;                      // the key's is left empty
  std::map<std::string, std::vector<std::string>> rows;  // by client
};

/// Its key is the column that is named as the clients' in the transactions, or else its first.
ClientTable read_clients(const SideTable& table, const std::string& client_column, Reading& reading);

/// Groups by code. The codes' column is found in the same way, and the groups' is the one named so or else the next.
std::map<std::string, std::string> read_groups(const SideTable& table, const std::string& code_column,
                                               Reading& reading);

/// Whether `name` is the code's or, unless that is null, its group's.
bool names_code(const std::string& name, const std::string& code, const std::string* group);

}  // namespace topicsmith
