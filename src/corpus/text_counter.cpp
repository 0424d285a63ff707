#include "topicsmith/corpus/text_counter.h"

#include "topicsmith/corpus/boilerplate.h"

namespace topicsmith {

KnownTokens TextCounter::count(const Record& record, Counts& counts, const Context& context) {
  KnownTokens tokens = reader_.read(record, context);
  for (auto& [type, count, members] : tokens.transactions) {
    std::erase_if(members, [&](TokenId row) { return hidden_.contains(row); });
    counts.add_transaction(members, dictionary_.weigh_transaction(type, count));
  }
  std::erase_if(tokens.counts, [&](const TokenCount& cell) { return hidden_.contains(cell.token); });
  if (const auto& boilerplate = dictionary_.weighting().boilerplate) {
    for (const TokenCount& cell : tokens.counts) {
      if (hashes_[cell.token] == 0) hashes_[cell.token] = hash_token(dictionary_.tokens(), cell.token);
    }
    boilerplate->discount(reader_.wording(record, tokens), hashes_, tokens.counts);
  }
  dictionary_.count_vectors(record.vectors.view(), tokens.counts);
  counts.end_document(tokens.counts, dictionary_);
  std::erase_if(tokens.counts, [&](const TokenCount& cell) { return cell.token >= dictionary_.terms(); });
  return tokens;
}

}  // namespace topicsmith
