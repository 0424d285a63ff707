#pragma once

#include <optional>
#include <vector>

#include "topicsmith/profiles/keys.h"
#include "topicsmith/profiles/purchases.h"
#include "topicsmith/profiles/side_tables.h"

namespace topicsmith {

/// What is known of the clients besides their purchases: from a table of their own, or from beside each purchase.
class ClientAttributes {
 public:
  /// Reads the clients' table, if the options name one.
  ClientAttributes(const std::string& client_column, Reading& reading);
  ClientAttributes(const ClientAttributes&) = delete;
  ClientAttributes& operator=(const ClientAttributes&) = delete;
  ~ClientAttributes() = default;

  /// Those to train on that the table lacks, and that the transactions must therefore have.
  [[nodiscard]] std::vector<std::string> unlisted() const;
  /// Takes in the transactions' own attributes. Throws if a first import lacks one, or its table lists no client.
  void join(const Purchases& purchases, Reading& reading);
  /// Adds them as fields and tokens to a profile that has the client's id, and whose weights add up to `length`.
  void add_to(Record& record, std::uint32_t client, double length);

 private:
  struct Repeated {
    std::string name;
    std::vector<std::vector<std::pair<double, std::string>>> values;  // by client: −rows, and the value
  };

  std::vector<std::string> modalities_;
  ClientTable table_;
  KeyTable<std::vector<std::string>> rows_{table_.rows};
  std::vector<Repeated> repeated_;
};

}  // namespace topicsmith
