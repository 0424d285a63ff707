#include "topicsmith/curation/edits.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "topicsmith/base/strings.h"
#include "topicsmith/corpus/token_reader.h"
#include "topicsmith/curation/topic_division.h"
#include "topicsmith/measures/likelihood.h"
#include "topicsmith/model/algebra.h"
#include "topicsmith/model/starts/spectral_start.h"

namespace topicsmith {
namespace {

constexpr int kSplitPasses = 8;  // with more, the parts drift to subjects that the topic never held

/// words × parts: the counts of groups of the documents whose largest topic this is.
Matrix<float> group_documents(const LevelTrainer& level_trainer, const Level& level, const Vocabulary& vocabulary,
                              std::size_t topic, std::size_t parts) {
  const ScoringTrainer& scoring_trainer = level_trainer.scoring_trainer();
  const Context quiet = level_trainer.context().silent();
  std::vector<std::size_t> own;
  fit_documents(
      scoring_trainer.collection(), scoring_trainer.blank_model(), level,
      [&](std::size_t document, std::span<const float> theta) {
        if (largest_subject(theta, level.topics) == topic) own.push_back(document);
      },
      quiet);
  require_documents_to_split(level.topics[topic], own.size(), parts);
  const Corpus documents = scoring_trainer.collection().corpus().subset(std::move(own));
  const Sample sample(Collection(documents, vocabulary, level_trainer.dictionary(), quiet), quiet);
  return SpectralStart(sample, parts, 1, quiet).word_counts(parts, quiet);
}

std::string key_of(const std::string& text, const Vocabulary& tokens, const AnalyzerSettings& analyzer,
                   const Context& context) {
  for (std::size_t row = 0; row < tokens.size(); ++row) {
    if (tokens[row].form == trim(text)) return std::string(tokens[row].key);
  }
  const KnownTokens read = TokenReader(tokens, analyzer, TextRole::kQuery).read({.text = text}, context);
  std::vector<std::string> keys;
  for (const TokenId row : read.sequence) keys.emplace_back(row == kUnknownToken ? "" : tokens[row].key);
  std::string key = join(keys, " ");
  if (std::ranges::none_of(read.counts, [&](const TokenCount& cell) { return tokens[cell.token].key == key; })) {
    throw UsageError("the model has no word, phrase or tag " + quote(text) +
                     ". Give each word as an argument of its own");
  }
  return key;
}

/// Off the mark of a topic that is about to be replaced.
std::string take_note(Editor& editor, const std::string& id) {
  Mark* mark = editor.ledger.on(editor.part(), id);
  return mark == nullptr ? "" : std::exchange(mark->note, {});
}

}  // namespace

// φ is linear in the excess and the floors, so the mean of sparse topics is sparse.
Draft merged(std::span<const Draft> topics, const Dictionary& dictionary) {
  Draft sum;
  for (const Draft& topic : topics) sum.mass += topic.mass;
  std::vector<float> excess(dictionary.size());
  std::vector<float> floors;
  for (const Draft& topic : topics) {
    const auto share = static_cast<float>(ratio(topic.mass, sum.mass));
    for (const auto [row, weight] : topic.phi.excess()) excess[row] += share * weight;
    floors.resize(std::max(floors.size(), topic.phi.floors().size()));
    for (std::size_t i = 0; i < topic.phi.floors().size(); ++i) floors[i] += share * topic.phi.floors()[i];
    std::ranges::copy(topic.banned, std::back_inserter(sum.banned));
  }
  sum.phi = PhiColumn(excess, std::move(floors));
  return sum;
}

void merge_topics(Editor& editor, const std::vector<std::string>& ids, const std::string& name) {
  Drafts parts;
  std::vector<std::string> notes;
  bool is_good = true;
  for (const std::string& id : ids) {
    const std::size_t t = editor.open_topic(id);
    parts.push_back(editor.before[t]);
    const Mark* mark = editor.ledger.on(editor.part(), id);
    is_good = is_good && parts.back().verdict == Verdict::kGood && (mark == nullptr || !mark->is_only_named());
    std::string note = take_note(editor, id);
    if (!note.empty() && std::ranges::count(notes, note) == 0) notes.push_back(std::move(note));
    editor.retire(id);
  }
  std::erase_if(editor.topics,
                [&](const Draft& topic) { return topic.id != ids.front() && std::ranges::count(ids, topic.id) > 0; });
  const auto whole = std::ranges::find(editor.topics, ids.front(), &Topic::id);
  *whole = merged(parts, editor.dictionary());
  whole->by_person = true;
  if (is_good) whole->verdict = Verdict::kGood;
  const auto place = static_cast<std::size_t>(whole - editor.topics.begin());
  for (const std::string& id : ids) editor.heirs.emplace(id, place);
  if (name.empty() && notes.empty()) return;
  editor.mark_new(place, {.verdict = whole->verdict, .name = name, .note = join(notes, "; "), .held_by_name = true});
}

void split_topic(Editor& editor, const std::string& id, std::size_t parts, const Vocabulary& vocabulary) {
  const std::size_t topic = editor.open_topic(id);
  const std::string note = take_note(editor, id);
  editor.retire(id);
  for (std::size_t part = 0; part < parts; ++part) {
    editor.heirs.emplace(id, topic + part);
    if (!note.empty()) editor.mark_new(topic + part, {.note = note});
  }
  Drafts& topics = editor.topics;
  auto place = topics.erase(topics.begin() + static_cast<std::ptrdiff_t>(topic));
  if (editor.is_local()) {
    const Drafts divided = divide_topic(editor, topic, parts, vocabulary);
    topics.insert(place, divided.begin(), divided.end());
    return;
  }

  const LevelTrainer level_trainer = editor.level_trainer();
  const Level& level = editor.level();
  Matrix<float> starts = transposed(group_documents(level_trainer, level, vocabulary, topic, parts));
  PhiReader phi(level.phi);
  for (std::size_t w = 0; w < starts.columns(); ++w) {
    const float own = topic_given_token(phi[w], level.topics)[topic];  // of each word, only the share that was its
    for (std::size_t part = 0; part < parts; ++part) starts[part][w] *= own;
  }
  for (Draft& other : topics) other.frozen = true;
  for (std::size_t part = 0; part < parts; ++part)
    place = topics.insert(place, {{.banned = level.topics[topic].banned}, PhiColumn(starts[part])}) + 1;

  LevelPlan plan = level_trainer.plan(topics, 0);
  for (std::size_t t = 0; t < topics.size(); ++t) plan.topics[t].dead = topics[t].dead;
  plan.passes = kSplitPasses;
  editor.trained = level_trainer.train(plan, topics, "Splitting");
}

void ban_words(Editor& editor, const std::string& id, std::span<const std::string> words,
               const AnalyzerSettings& analyzer) {
  const std::size_t t = editor.open_topic(id);
  Draft& topic = editor.topics[t];
  for (const std::string& word : words)
    topic.banned.push_back(key_of(word, editor.dictionary().tokens(), analyzer, editor.level_trainer().context()));
  topic.name.clear();
}

// A floor cannot leave a word out, so a sparse topic with a ban lists all its tokens. The others stay as they are.
void apply_bans(Draft& topic, const Dictionary& dictionary) {
  if (topic.banned.empty() || topic.dead) return;
  const auto is_banned = [&](std::string_view key) { return std::ranges::count(topic.banned, key) > 0; };
  std::vector<float> phi = topic.phi.values(dictionary);
  for (std::size_t m = 0; m < dictionary.modality_count(); ++m) {
    const Range rows = dictionary.rows(m);
    const bool has_phrases = dictionary.tokens().modalities()[m] == kPhraseModality;
    bool changed = false;
    for (std::size_t w = rows.begin; w < rows.end; ++w) {
      const std::string key(dictionary.tokens()[w].key);
      if (phi[w] == 0 || !(is_banned(key) || (has_phrases && std::ranges::any_of(split(key), is_banned)))) continue;
      phi[w] = 0;
      changed = true;
    }
    if (!changed) continue;
    if (normalize(std::span(phi).subspan(rows.begin, rows.size())) == 0) {
      throw UsageError(fmt::format("that would leave {} with no token of {}; mark it bad instead", topic.id,
                                   quote(dictionary.tokens().modalities()[m])));
    }
    topic.phi = PhiColumn(phi, std::vector<float>(topic.phi.floors().size()));
  }
}

}  // namespace topicsmith
