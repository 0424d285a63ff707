#include "topicsmith/corpus/builder.h"

#include <algorithm>
#include <utility>

#include "topicsmith/base/parallel.h"
#include "topicsmith/corpus/damping.h"
#include "topicsmith/corpus/shown_forms.h"

namespace topicsmith {
namespace {

constexpr std::size_t kMaxSlots = 8;  // reading and writing are serial, and each slot of prose keeps its own spellings

/// A batch of records on its way through the pipeline.
struct Slot {
  std::vector<Record> records;
  RecordTexts texts;
  std::vector<std::vector<Occurrence>> occurrences;
};

/// An analyser, and what it has met so far.
struct Speller {
  struct Use {
    TokenId token = 0;
    std::uint32_t tally = 0;
    std::uint64_t count = 0;
    std::uint64_t case_votes = 0;
  };

  Analyzer analyzer;
  std::vector<Use> uses;  // by spelling

  void analyze(Slot& slot, const Context& context) {
    slot.occurrences.clear();
    for (const Record& record : slot.records) slot.occurrences.push_back(analyzer.analyze(record, context));
  }
};

/// All that a document reads and changes of one token, within one line of the cache.
struct alignas(32) TokenTally {
  double tf = 0;
  double damped_tf = 0;
  std::uint32_t documents = 0;      // of this segment
  std::uint32_t last_document = 0;  // that held it, from 1
  std::uint32_t cell = 0;           // where it last stood alone; it may be another document's
  TokenId token = 0;
};

/// The serial end of the pipeline: it numbers the tokens in order of arrival, counts them and stores the document.
/// With a large vocabulary the time goes to cache misses, so each step asks ahead for the next one's memory.
class DocumentWriter {
 public:
  DocumentWriter(Vocabulary& vocabulary, const std::filesystem::path& folder)
      : vocabulary_(vocabulary), segment_(folder) {}

  void write(const Slot& slot, Speller& speller) {
    speller.uses.resize(speller.analyzer.spellings().size());
    segment_.add(slot.records, slot.texts);
    for (std::size_t i = 0; i < slot.records.size(); ++i) {
      if (i + 1 < slot.records.size()) {
        for (const Occurrence& next : slot.occurrences[i + 1]) __builtin_prefetch(&speller.uses[next.spelling].count);
      }
      find_tallies(slot.records[i], slot.occurrences[i], speller);
      write(slot.records[i], slot.occurrences[i]);
    }
  }

  /// Only now does the vocabulary get the counts.
  CorpusSegmentSummary finish() {
    for (const TokenTally& tally : tallies_) {
      TokenStats& token = vocabulary_.counts(tally.token);
      token.tf = tally.tf;
      token.damped_tf = tally.damped_tf;
      token.df += tally.documents;
    }
    segment_.finish();
    return summary_;
  }

 private:
  struct Cell {
    std::uint32_t tally;
    double count;
  };

  void find_tallies(const Record& record, std::span<const Occurrence> occurrences, Speller& speller) {
    found_.resize(occurrences.size());
    for (std::size_t i = 0; i < occurrences.size(); ++i) {
      Speller::Use& use = speller.uses[occurrences[i].spelling];
      if (use.count++ == 0) {
        use.token = add_token(speller.analyzer.spellings()[occurrences[i].spelling], record);
        use.tally = tally_of(use.token);
      }
      use.case_votes += occurrences[i].case_votes;
      found_[i] = use.tally;
      __builtin_prefetch(&tallies_[use.tally]);
    }
  }

  void write(const Record& record, std::span<const Occurrence> occurrences) {
    ++summary_.documents;
    if (occurrences.empty()) ++summary_.empty;
    sequence_.clear();
    spans_.clear();
    members_.clear();
    cells_.resize(occurrences.size());
    std::uint32_t cells = 0;
    for (std::size_t i = 0; i < occurrences.size(); ++i) {
      const Occurrence& occurrence = occurrences[i];
      TokenTally& tally = tallies_[found_[i]];
      if (const Transaction* transaction = occurrence.transaction) {
        members_.push_back({tally.token, static_cast<std::uint32_t>(transaction->tokens.size()),
                            add_type(transaction->type, record), record.tokens[transaction->tokens.begin].weight});
        count(tally, members_.back().count);
      } else if (tally.cell < cells && cells_[tally.cell].tally == found_[i]) {
        cells_[tally.cell].count += occurrence.weight;
      } else {
        tally.cell = cells++;
        cells_[tally.cell] = {found_[i], occurrence.weight};
      }
      if (occurrence.span.length == 0 && record.is_prose) continue;  // from a field
      sequence_.push_back(tally.token);
      spans_.push_back(occurrence.span);
    }
    counts_.resize(cells);
    for (std::size_t i = 0; i < cells; ++i) {
      TokenTally& tally = tallies_[cells_[i].tally];
      count(tally, cells_[i].count);
      counts_[i] = {tally.token, static_cast<float>(cells_[i].count)};
    }
    segment_.add({sequence_, spans_, counts_, members_});
  }

  void count(TokenTally& tally, double count) const {
    const auto document = static_cast<std::uint32_t>(summary_.documents);
    tally.tf += count;
    tally.damped_tf += damp_count(count);
    // A token may be in several transactions of one document.
    if (std::exchange(tally.last_document, document) != document) ++tally.documents;
  }

  std::uint32_t add_type(const std::string& name, const Record& record) {
    const std::uint32_t type = vocabulary_.add_transaction_type(name);
    if (type >= kMaxModalities) throw InputError(record.place, "more than 1,000 transaction types; || starts a type");
    return type;
  }

  TokenId add_token(const Spelling& spelling, const Record& record) {
    const ModalityId modality = vocabulary_.add_modality(spelling.modality);
    if (modality >= kMaxModalities) throw InputError(record.place, "more than 1,000 modalities; | starts a modality");
    return vocabulary_.add(modality, spelling.term.key);
  }

  std::uint32_t tally_of(TokenId token) {
    tally_numbers_.resize(vocabulary_.size());
    if (tally_numbers_[token] == 0) {
      tallies_.push_back(
          {.tf = vocabulary_.stats(token).tf, .damped_tf = vocabulary_.stats(token).damped_tf, .token = token});
      tally_numbers_[token] = static_cast<std::uint32_t>(tallies_.size());
    }
    return tally_numbers_[token] - 1;
  }

  Vocabulary& vocabulary_;
  CorpusSegmentWriter segment_;
  CorpusSegmentSummary summary_;
  std::vector<TokenTally> tallies_;           // of the tokens that the segment has
  std::vector<std::uint32_t> tally_numbers_;  // by token, from 1
  // The rest is of the current document.
  std::vector<std::uint32_t> found_;  // each occurrence's tally
  std::vector<Cell> cells_;
  std::vector<TokenId> sequence_;
  std::vector<Span> spans_;
  std::vector<TokenCount> counts_;
  std::vector<Member> members_;
};

/// Those of the tokens that have no form yet.
std::vector<SpellingUses> new_spellings(std::span<const Speller> spellers, const Vocabulary& vocabulary) {
  std::vector<SpellingUses> spellings;
  for (const Speller& speller : spellers) {
    for (std::size_t i = 0; i < speller.uses.size(); ++i) {
      const auto [token, tally, count, votes] = speller.uses[i];
      if (count > 0 && vocabulary[token].form.empty())
        spellings.push_back({token, &speller.analyzer.spellings()[i].term, count, votes});
    }
  }
  return spellings;
}

}  // namespace

CorpusSegmentSummary build_segment(SurveyedSource& source, Vocabulary& vocabulary, const std::filesystem::path& folder,
                                   const Context& context) {
  const AnalyzerSettings& settings = source.settings();
  if (settings.prose) vocabulary.add_modality(kTextModality);
  std::vector<Slot> slots(std::min(2 * thread_count() - 1, kMaxSlots));
  // Given tokens are only looked up. One table in the serial stage does that quicker than several that each learn all.
  std::vector<Speller> spellers;
  while (spellers.size() < (settings.prose ? slots.size() : 1)) spellers.push_back({Analyzer(settings)});
  DocumentWriter writer(vocabulary, folder);
  ordered_pipeline(
      slots.size(),
      [&](std::size_t index) {
        context.report("Reading", source.fraction_read());
        slots[index].records = source.next_batch();
        if (settings.prose) spellers[index].analyzer.follow(settings);
        return !slots[index].records.empty();
      },
      [&](std::size_t index) {
        if (settings.prose) spellers[index].analyze(slots[index], context);
        slots[index].texts = RecordTexts(slots[index].records);
      },
      [&](std::size_t index) {
        if (!settings.prose) spellers[0].analyze(slots[index], context);
        writer.write(slots[index], spellers[settings.prose ? index : 0]);
      });
  const CorpusSegmentSummary summary = writer.finish();
  const auto is_cyrillic = [](const Language* language) { return language->script == "Cyrl"; };
  const std::vector<const Language*> languages = settings.languages();
  const auto first = std::ranges::find_if(languages, is_cyrillic);
  const bool has_russian = settings.language != "none" && (first == languages.end() || (*first)->code == "ru");
  choose_word_forms(new_spellings(spellers, vocabulary), settings.prose, has_russian, vocabulary, context);
  return summary;
}

}  // namespace topicsmith
