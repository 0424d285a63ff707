#pragma once

#include <map>
#include <string>
#include <vector>

#include "topicsmith/corpus/corpus.h"
#include "topicsmith/profiles/kept_history.h"

namespace topicsmith {

/// The id of the client that a stored profile is of. Only a profile for a period has a date.
inline std::string_view client_of(const Document& profile) {
  return profile.date() == 0 ? profile.id() : profile.id().substr(0, profile.id().rfind('@'));
}

/// A client of new purchases whom the workspace has already.
struct OldClient {
  std::vector<Document> profiles;
  std::vector<AttributeCount> attributes;  // that stood beside the earlier purchases
};

/// By their numbers among the new purchases' clients.
using OldClients = std::map<std::uint32_t, OldClient>;

/// None unless the reading is an import's. Throws for one whose history is needed, and was not kept.
OldClients find_old_clients(const Names& clients, const Reading& reading);

/// Adds their earlier purchases to the new ones, unless those replace them, and fills in their attributes. Throws if
/// the workspace has every new purchase already, as it does when a file is appended twice.
void recall_histories(OldClients& clients, Purchases& purchases, const Profiling& profiling, Reading& reading);

}  // namespace topicsmith
