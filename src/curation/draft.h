#pragma once

#include "topicsmith/curation/marks.h"
#include "topicsmith/measures/coherence.h"
#include "topicsmith/model/model.h"
#include "topicsmith/model/phi_column.h"

namespace topicsmith {

/// A topic that holds its own column of Φ, so that it can move between levels and models.
struct Draft : Topic {
  PhiColumn phi;  // empty for a dead topic, and one that has yet to be started
  Verdict verdict = Verdict::kNone;
  bool by_person = false;
  bool frozen = false;  // training leaves it exactly as it is
  bool pinned = false;  // documents are assigned to it, so it is retrained whole and keeps its id
  TopicValue score;
};

using Drafts = std::vector<Draft>;

Draft draft_of(const Level& level, std::size_t topic);
/// Of some topics, by default all. Throws if there is not the memory to work on them.
Drafts drafts_of(const Level& level, std::optional<Range> topics = {});

PhiColumns columns_of(std::span<const Draft> drafts);

/// A level with these topics, which finds θ as `like` does. It is sparse if most of them are.
Level level_of(std::span<const Draft> drafts, const Dictionary& dictionary, const Level& like = {});

/// The same with that Φ, whatever columns they hold.
Level level_with(std::span<const Draft> drafts, Phi phi, const Level& like);

/// The rows of its likeliest words, the first first.
std::vector<TokenId> top_rows(const Draft& topic, const Dictionary& dictionary, std::size_t count);
inline constexpr std::size_t kShownWords = 10;
/// So many of its likeliest words, as they are shown.
std::vector<std::string> top_words(const Draft& topic, const Dictionary& dictionary);

/// Puts a subject topic after the others, since background topics come last.
void add_subject(Drafts& drafts, Draft draft);

/// Moves topics from one dictionary to another, which must both outlive it. The main modalities stand for each other,
/// and the rest go by name. Tokens go by key, or else by form, as prose has stems where ready-made tokens do not.
class TopicTranslator {
 public:
  TopicTranslator(const Dictionary& from, const Dictionary& to);

  /// A modality that loses no token keeps its values exactly, and one that the topic lacks gets the corpus's
  /// frequencies. Nothing if most of the topic's weight is on words that are not there.
  [[nodiscard]] std::optional<Draft> operator()(Draft draft) const;

 private:
  [[nodiscard]] std::vector<float> translate_floors(const PhiColumn& column) const;

  const Dictionary& from_;
  const Dictionary& to_;
  std::vector<std::optional<TokenId>> rows_;
};

/// Gives a model a dictionary that has all the tokens of its own, and more.
void widen_model(Model& model, Dictionary grown);

}  // namespace topicsmith
