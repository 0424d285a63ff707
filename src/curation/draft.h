#pragma once

#include "topicsmith/curation/marks.h"
#include "topicsmith/measures/coherence.h"
#include "topicsmith/model/model.h"

namespace topicsmith {

/// A topic that holds its own column of Φ, so that it can move between levels and models.
struct Draft : Topic {
  std::vector<float> phi;  // by dictionary row; empty for a topic that has yet to be started
  Verdict verdict = Verdict::kNone;
  bool by_person = false;
  bool frozen = false;  // training leaves it exactly as it is
  TopicValue score;
};

using Drafts = std::vector<Draft>;

Draft draft_of(const Level& level, std::size_t topic);
/// Of some topics, by default all. Throws if there is not the memory to work on them.
Drafts drafts_of(const Level& level, std::optional<Range> topics = {});

/// The first rows of their columns, side by side.
SharedMatrix columns_of(std::span<const Draft> drafts, std::size_t rows);

/// A level with these topics, which finds θ as `like` does.
Level level_of(std::span<const Draft> drafts, std::size_t rows, const Level& like = {});

/// Its ten likeliest words, as they are shown.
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
  const Dictionary& to_;
  std::vector<std::optional<TokenId>> rows_;
};

}  // namespace topicsmith
