#include "topicsmith/curation/draft.h"

#include <algorithm>

#include "topicsmith/model/algebra.h"

namespace topicsmith {

Draft draft_of(const Level& level, std::size_t topic) { return drafts_of(level, Range{topic, topic + 1}).front(); }

Drafts drafts_of(const Level& level, std::optional<Range> topics) {
  const Range chosen = topics.value_or(Range{0, level.topics.size()});
  require_room_in_full(chosen.size(), level.phi.rows);
  Drafts drafts;
  for (std::size_t t = chosen.begin; t < chosen.end; ++t)
    drafts.push_back({level.topics[t], std::vector<float>(level.phi.rows)});
  parallel_for({}, {0, level.phi.rows}, 4096, [&](Range rows) {
    PhiReader phi(level.phi);
    for (std::size_t w = rows.begin; w < rows.end; ++w) {
      const std::span<const float> row = phi[w].subspan(chosen.begin);
      for (std::size_t i = 0; i < drafts.size(); ++i) drafts[i].phi[w] = row[i];
    }
  });
  return drafts;
}

SharedMatrix columns_of(std::span<const Draft> drafts, std::size_t rows) {
  Matrix<float> phi(rows, drafts.size());
  for (std::size_t w = 0; w < rows; ++w) {
    for (std::size_t t = 0; t < drafts.size(); ++t) phi[w][t] = drafts[t].phi.empty() ? 0 : drafts[t].phi[w];
  }
  return share(std::move(phi));
}

Level level_of(std::span<const Draft> drafts, std::size_t rows, const Level& like) {
  Level level{{drafts.begin(), drafts.end()}, columns_of(drafts, rows), like.theta_regularizers, like.doc_passes};
  std::erase_if(level.theta_regularizers, [&](const RegularizerSpec& spec) { return !spec.suits(level.topics); });
  return level;
}

std::vector<std::string> top_words(const Draft& topic, const Dictionary& dictionary) {
  const Range rows = dictionary.rows(0);
  const auto tops = top_tokens(columns_of({&topic, 1}, rows.size()), rows, 10);
  std::vector<std::string> words;
  for (const WeightedToken& token : tops.front()) words.push_back(dictionary.tokens()[token.row].form);
  return words;
}

void add_subject(Drafts& drafts, Draft draft) {
  drafts.insert(std::ranges::find(drafts, true, &Topic::background), std::move(draft));
}

TopicTranslator::TopicTranslator(const Dictionary& from, const Dictionary& to) : to_(to) {
  StringTable forms;
  for (TokenId row = 0; row < to.rows(0).end; ++row) {
    if (!forms.find(to.tokens()[row].form)) forms.add(to.tokens()[row].form, row);
  }
  for (std::size_t row = 0; row < from.size(); ++row) {
    const Token& token = from.tokens()[row];
    if (token.modality > 0) {
      const auto found = to.find(from.tokens().modalities()[token.modality], token.key);
      rows_.push_back(found && !to.rows(0).contains(*found) ? found : std::nullopt);
    } else {
      const auto found = to.tokens().find(0, token.key);
      rows_.push_back(found ? found : forms.find(token.form));
    }
  }
}

std::optional<Draft> TopicTranslator::operator()(Draft draft) const {
  std::vector<float> phi(to_.size());
  std::vector<double> totals(to_.modality_count());
  for (std::size_t row = 0; row < rows_.size(); ++row) {
    if (!rows_[row]) continue;
    phi[*rows_[row]] += draft.phi[row];
    totals[to_.tokens()[*rows_[row]].modality] += draft.phi[row];
  }
  if (totals[0] < 0.5 && !draft.dead) return std::nullopt;
  for (std::size_t m = 0; m < totals.size() && !draft.dead; ++m) {
    const Range rows = to_.rows(m);
    for (std::size_t w = rows.begin; w < rows.end && totals[m] == 0; ++w) phi[w] = static_cast<float>(to_.frequency(w));
    if (totals[m] < 1 - 1e-5) normalize(std::span(phi).subspan(rows.begin, rows.size()));
  }
  draft.phi = std::move(phi);
  return draft;
}

}  // namespace topicsmith
