#pragma once

#include <optional>
#include <vector>

#include "topicsmith/profiles/keys.h"
#include "topicsmith/profiles/old_clients.h"
#include "topicsmith/profiles/side_tables.h"

namespace topicsmith {

/// What is known of the clients besides their purchases: from a table of their own, from beside each purchase, or from
/// their stored profiles.
class ClientAttributes {
 public:
  /// Reads the clients' table, if the options name one.
  ClientAttributes(const std::string& client_column, Reading& reading);
  ClientAttributes(const ClientAttributes&) = delete;
  ClientAttributes& operator=(const ClientAttributes&) = delete;
  ~ClientAttributes() = default;

  /// Those to train on that the table lacks, and that the transactions must therefore have.
  [[nodiscard]] std::vector<std::string> unlisted() const;
  /// Takes in the transactions' own attributes, and the old clients'. Throws if a first import lacks one, or its table
  /// lists no client.
  void join(const Purchases& purchases, const OldClients& old, Reading& reading);
  /// Adds them as fields and tokens to a profile that has the client's id, and whose weights add up to `length`.
  void add_to(Record& record, std::uint32_t client, double length);
  /// Those that stood beside the client's purchases: in the order of the modalities, and then the commonest first.
  [[nodiscard]] std::span<const AttributeCount> repeated(std::uint32_t client) const {
    return repeated_.empty() ? std::span<const AttributeCount>() : repeated_[client];
  }

 private:
  using Listed = std::vector<std::pair<std::string, std::string>>;  // names and values

  void recall(std::uint32_t number, const OldClient& client, const std::string& id, bool adds);
  void note_unknown(const Purchases& purchases, const OldClients& old, Reading& reading) const;

  std::vector<std::string> modalities_;
  ClientTable table_;
  KeyTable<std::vector<std::string>> rows_{table_.rows};
  std::vector<std::vector<AttributeCount>> repeated_;  // by client; empty unless there are modalities
  std::map<std::uint32_t, Listed> recalled_;  // by old client: what an earlier table said, and this one does not
};

}  // namespace topicsmith
