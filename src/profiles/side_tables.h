#pragma once

#include "topicsmith/formats/options.h"
#include "topicsmith/profiles/profiling.h"

namespace topicsmith {

struct ClientTable {
  std::vector<std::string> columns;                      // the key's is left empty
  std::map<std::string, std::vector<std::string>> rows;  // by client
};

/// Its key is the column that is named as the clients' in the transactions, or else its first.
ClientTable read_clients(const SideTable& table, const std::string& client_column, Reading& reading);

/// Groups by code. The codes' column is found in the same way, and the groups' is the one named so or else the next.
std::map<std::string, std::string> read_groups(const SideTable& table, const std::string& code_column,
                                               Reading& reading);

}  // namespace topicsmith
