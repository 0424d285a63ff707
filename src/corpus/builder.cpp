#include "topicsmith/corpus/builder.h"

#include <algorithm>
#include <limits>
#include <tuple>
#include <utility>

#include "topicsmith/base/parallel.h"
#include "topicsmith/corpus/shown_forms.h"

namespace topicsmith {
namespace {

constexpr TokenId kUnseen = std::numeric_limits<TokenId>::max();
constexpr std::size_t kMaxSlots = 8;  // reading and writing are serial, and each slot keeps its own spellings

/// A batch of records on its way through the pipeline, and what its analyser has met so far.
struct Slot {
  struct Use {
    TokenId token = kUnseen;
    std::uint64_t count = 0;
    std::uint64_t case_votes = 0;
  };

  Analyzer analyzer;
  std::vector<Use> uses;  // by spelling
  std::vector<Record> records;
  std::vector<std::vector<Occurrence>> occurrences;
};

/// The serial end of the pipeline: it numbers the tokens in order of arrival, counts them and stores the document.
class DocumentWriter {
 public:
  DocumentWriter(Vocabulary& vocabulary, const std::filesystem::path& folder)
      : vocabulary_(vocabulary), segment_(folder) {}

  void write(Slot& slot) {
    slot.uses.resize(slot.analyzer.spellings().size());
    for (std::size_t i = 0; i < slot.records.size(); ++i) write(slot.records[i], slot.occurrences[i], slot);
  }

  CorpusSegmentSummary finish() {
    segment_.finish();
    return summary_;
  }

 private:
  void write(const Record& record, std::span<const Occurrence> occurrences, Slot& slot) {
    sequence_.clear();
    spans_.clear();
    counts_.clear();
    members_.clear();
    for (const Occurrence& occurrence : occurrences) {
      Slot::Use& use = slot.uses[occurrence.spelling];
      if (use.count++ == 0) use.token = add_token(slot.analyzer.spellings()[occurrence.spelling], record);
      use.case_votes += occurrence.case_votes;
      if (const Transaction* transaction = occurrence.transaction) {
        members_.push_back({use.token, static_cast<std::uint32_t>(transaction->tokens.size()),
                            add_type(transaction->type, record), record.tokens[transaction->tokens.begin].weight});
        tally(use.token, members_.back().count);
      } else {
        if (totals_[use.token] == 0) counts_.push_back({use.token, 0});
        totals_[use.token] += occurrence.weight;
      }
      if (occurrence.span.length == 0 && record.is_prose) continue;  // from a field
      sequence_.push_back(use.token);
      spans_.push_back(occurrence.span);
    }
    for (TokenCount& cell : counts_) {
      tally(cell.token, totals_[cell.token]);
      cell.count = static_cast<float>(std::exchange(totals_[cell.token], 0));
    }
    segment_.add(record, {sequence_, spans_, counts_, members_});
    ++summary_.documents;
    if (occurrences.empty()) ++summary_.empty;
  }

  void tally(TokenId token, double count) {
    vocabulary_[token].add_document(count);
    // A token may be in several transactions of one document.
    if (std::exchange(last_seen_[token], summary_.documents + 1) > summary_.documents) --vocabulary_[token].df;
  }

  std::uint32_t add_type(const std::string& name, const Record& record) {
    const std::uint32_t type = vocabulary_.add_transaction_type(name);
    if (type >= kMaxModalities) throw InputError(record.place, "more than 1,000 transaction types; || starts a type");
    return type;
  }

  TokenId add_token(const Spelling& spelling, const Record& record) {
    const ModalityId modality = vocabulary_.add_modality(spelling.modality);
    if (modality >= kMaxModalities) throw InputError(record.place, "more than 1,000 modalities; | starts a modality");
    const TokenId token = vocabulary_.add(modality, spelling.term.key);
    totals_.resize(vocabulary_.size());
    last_seen_.resize(vocabulary_.size());
    return token;
  }

  Vocabulary& vocabulary_;
  CorpusSegmentWriter segment_;
  CorpusSegmentSummary summary_;
  std::vector<double> totals_;            // by token, for the current document
  std::vector<std::uint64_t> last_seen_;  // by token: the last document that held it, from 1
  std::vector<TokenId> sequence_;
  std::vector<Span> spans_;
  std::vector<TokenCount> counts_;
  std::vector<Member> members_;
};

/// Those of the tokens that have no form yet.
std::vector<SpellingUses> new_spellings(std::span<const Slot> slots, const Vocabulary& vocabulary) {
  std::vector<SpellingUses> spellings;
  for (const Slot& slot : slots) {
    for (std::size_t i = 0; i < slot.uses.size(); ++i) {
      const auto [token, count, votes] = slot.uses[i];
      if (count > 0 && vocabulary[token].form.empty())
        spellings.push_back({token, &slot.analyzer.spellings()[i].term, count, votes});
    }
  }
  return spellings;
}

}  // namespace

CorpusSegmentSummary build_segment(SurveyedSource& source, Vocabulary& vocabulary, const std::filesystem::path& folder,
                                   const Context& context) {
  const AnalyzerSettings& settings = source.settings();
  if (settings.prose) vocabulary.add_modality(kTextModality);
  std::vector<Slot> slots;
  while (slots.size() < std::min(2 * thread_count() - 1, kMaxSlots)) slots.push_back({Analyzer(settings)});
  DocumentWriter writer(vocabulary, folder);
  ordered_pipeline(
      slots.size(),
      [&](std::size_t index) {
        context.report("Reading", source.fraction_read());
        slots[index].records = source.next_batch();
        slots[index].analyzer.follow(settings);
        return !slots[index].records.empty();
      },
      [&](std::size_t index) {
        Slot& slot = slots[index];
        slot.occurrences.clear();
        for (const Record& record : slot.records) slot.occurrences.push_back(slot.analyzer.analyze(record, context));
      },
      [&](std::size_t index) { writer.write(slots[index]); });
  const auto is_cyrillic = [](const Language* language) { return language->script == "Cyrl"; };
  const std::vector<const Language*> languages = settings.languages();
  const auto first = std::ranges::find_if(languages, is_cyrillic);
  const bool has_russian = settings.language != "none" && (first == languages.end() || (*first)->code == "ru");
  choose_word_forms(new_spellings(slots, vocabulary), settings.prose, has_russian, vocabulary, context);
  return writer.finish();
}

}  // namespace topicsmith
