#include "topicsmith/workspace/shard_phrases.h"

#include "topicsmith/base/packing.h"
#include "topicsmith/base/system/file.h"
#include "topicsmith/corpus/phrases.h"

namespace topicsmith {
namespace {

PhraseTallies packed_tallies(const PairTallies& tallies) { return std::move(Packer().add(tallies)).finish(); }

PairTallies unpack_tallies(std::string_view bytes) { return Unpacker(bytes).take<PairTallies>(); }

CorpusShare lay_out_segment(const PhraseRound& round) {
  for (const auto& [name, bytes] : round.shard.files) File(round.scratch / name, File::Mode::kCreate).write(bytes);
  return {round.scratch, round.own.vocabulary, round.whole.vocabulary, round.whole.documents};
}

}  // namespace

PhraseTallies tally_phrases(const PhraseRound& round, const Context& context) {
  if (round.shard.files.empty()) return packed_tallies({});
  const CorpusShare share = lay_out_segment(round);
  return packed_tallies(round.earlier.empty() ? tally_word_pairs(share, context)
                                              : tally_word_triples(share, unpack_tallies(round.earlier[0]), context));
}

PhraseTallies add_tallies(std::string_view first, std::string_view second) {
  return packed_tallies(sum_of(unpack_tallies(first), unpack_tallies(second)));
}

PhraseTallies frequent_tallies(std::string_view sum, const Census& whole) {
  PairTallies tallies = unpack_tallies(sum);
  std::erase_if(tallies, [&](const auto& entry) { return entry.second.df < least_phrase_df(whole.documents); });
  return packed_tallies(tallies);
}

std::pair<Shard, Census> with_phrases(const PhraseRound& round, const Context& context) {
  if (round.earlier.size() != kPhraseRounds) throw UsageError("the phrases' rounds are not over");
  if (round.shard.files.empty()) return {round.shard, round.own};
  const Vocabulary found = count_shared_phrases(lay_out_segment(round), unpack_tallies(round.earlier[0]),
                                                unpack_tallies(round.earlier[1]), context);
  Census census = round.own;
  std::vector<TokenId> own_ids(found.size());
  for (std::size_t id = round.whole.vocabulary.size(); id < found.size(); ++id) {
    Token phrase = found[id];
    if (phrase.df == 0) continue;
    phrase.modality = census.vocabulary.add_modality(kPhraseModality);
    own_ids[id] = census.vocabulary.put(phrase);
  }
  const CorpusSegment segment(round.scratch);
  Shard shard{round.shard.ids};
  for (std::size_t row = 0; row < segment.size(); ++row) {
    for (const auto [token, count] : Document(segment, row).counts()) shard.counts.add(token, count);
    for (const auto [token, count] : Document(segment, row).phrases()) shard.counts.add(own_ids[token], count);
    shard.counts.end_row();
  }
  return {std::move(shard), std::move(census)};
}

}  // namespace topicsmith
