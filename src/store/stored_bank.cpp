#include "topicsmith/store/stored_bank.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "topicsmith/store/parts.h"

namespace topicsmith {

BankReport stored_bank(const Snapshot& snapshot) {
  if (auto bank = snapshot.records(kBankPart)) return std::move(*bank);
  throw Error(fmt::format("{0} has no bank yet. Run: topicsmith bank {0}", snapshot.root.native()));
}

Bank load_bank(const Snapshot& snapshot, const Dictionary& dictionary, std::vector<std::string>& notes) {
  const std::uint64_t last_id = last_id_ever(snapshot, kBankPart);
  if (snapshot.find(kBankPart) == nullptr) return {.last_id = last_id};
  const BankReport stored = stored_bank(snapshot);
  Bank bank{.last_id = std::max(last_id, stored.last_id), .models = stored.models};
  if (stored.topics.empty()) return bank;
  const Model model = load_model_as_stored(snapshot, snapshot.part(stored.part));
  const TopicTranslator translate(model.dictionary, dictionary);
  const Drafts topics = drafts_of(model.levels.front());
  for (std::size_t t = 0; t < stored.topics.size(); ++t) {
    if (auto topic = translate(topics[t])) {
      bank.topics.push_back({std::move(*topic), stored.topics[t].recurred, stored.topics[t].models});
    } else {
      notes.push_back(fmt::format("{} ({}) is left out, since these documents lack most of its words",
                                  stored.topics[t].id, stored.topics[t].name));
    }
  }
  return bank;
}

}  // namespace topicsmith
