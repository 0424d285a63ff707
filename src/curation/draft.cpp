#include "topicsmith/curation/draft.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace topicsmith {
namespace {

/// The first word of each.
StringTable table_of_forms(const Dictionary& dictionary) {
  StringTable forms;
  for (TokenId row = 0; row < dictionary.rows(0).end; ++row) {
    if (!forms.find(dictionary.tokens()[row].form)) forms.add(dictionary.tokens()[row].form, row);
  }
  return forms;
}

}  // namespace

Draft draft_of(const Level& level, std::size_t topic) { return drafts_of(level, Range{topic, topic + 1}).front(); }

Drafts drafts_of(const Level& level, std::optional<Range> topics) {
  Drafts drafts;
  std::size_t t = topics ? topics->begin : 0;
  for (PhiColumn& column : columns_of(level.phi, topics)) drafts.push_back({level.topics[t++], std::move(column)});
  return drafts;
}

PhiColumns columns_of(std::span<const Draft> drafts) {
  PhiColumns columns;
  for (const Draft& draft : drafts) columns.push_back(draft.phi);
  return columns;
}

Level level_of(std::span<const Draft> drafts, const Dictionary& dictionary, const Level& like) {
  return level_with(drafts, phi_of(columns_of(drafts), dictionary), like);
}

Level level_with(std::span<const Draft> drafts, Phi phi, const Level& like) {
  Level level{
      {drafts.begin(), drafts.end()}, std::move(phi), like.theta_regularizers, like.doc_passes, like.shortlists};
  std::erase_if(level.theta_regularizers, [&](const RegularizerSpec& spec) { return !spec.suits(level.topics); });
  return level;
}

std::vector<TokenId> top_rows(const Draft& topic, const Dictionary& dictionary, std::size_t count) {
  const std::vector<float> phi = topic.phi.values(dictionary, dictionary.rows(0));
  std::vector<TokenId> rows(phi.size());
  std::iota(rows.begin(), rows.end(), 0);
  const auto end = rows.begin() + static_cast<std::ptrdiff_t>(std::min(count, rows.size()));
  std::ranges::partial_sort(rows, end, {}, [&](TokenId row) { return std::pair(-phi[row], row); });
  return {rows.begin(), std::find_if(rows.begin(), end, [&](TokenId row) { return phi[row] == 0; })};
}

std::vector<std::string> top_words(const Draft& topic, const Dictionary& dictionary) {
  std::vector<std::string> words;
  for (const TokenId row : top_rows(topic, dictionary, kShownWords)) words.emplace_back(dictionary.tokens()[row].form);
  return words;
}

void add_subject(Drafts& drafts, Draft draft) {
  drafts.insert(std::ranges::find(drafts, true, &Topic::background), std::move(draft));
}

TopicTranslator::TopicTranslator(const Dictionary& from, const Dictionary& to) : from_(from), to_(to) {
  std::optional<StringTable> forms;
  const auto find_form = [&](std::string_view form) {
    if (!forms) forms = table_of_forms(to);
    return forms->find(form);
  };
  for (TokenId row = 0; row < from.size(); ++row) {
    const Token& token = from.tokens()[row];
    if (token.modality > 0) {
      const auto found = to.find(from.tokens().modalities()[token.modality], token.key);
      rows_.push_back(found && !to.rows(0).contains(*found) ? found : std::nullopt);
    } else if (to.rows(0).contains(row) && to.tokens()[row].key == token.key) {  // as between a model's versions
      rows_.emplace_back(row);
    } else {
      const auto found = to.tokens().find(0, token.key);
      rows_.push_back(found ? found : find_form(token.form));
    }
  }
}

std::vector<float> TopicTranslator::translate_floors(const PhiColumn& column) const {
  std::vector<float> floors(column.is_sparse() ? 2 * to_.modality_count() : 0);
  const auto& names = from_.tokens().modalities();
  for (std::size_t m = 0; 2 * m < floors.size(); ++m) {
    const auto same = m == 0 ? names.begin() : std::find(names.begin() + 1, names.end(), to_.tokens().modalities()[m]);
    if (same != names.end()) std::copy_n(column.floors().begin() + 2 * (same - names.begin()), 2, &floors[2 * m]);
  }
  return floors;
}

std::optional<Draft> TopicTranslator::operator()(Draft draft) const {
  if (draft.dead) {
    draft.phi = {};
    return draft;
  }
  const std::vector<float> words = draft.phi.values(from_, from_.rows(0));
  double known = 0;
  for (std::size_t w = 0; w < words.size(); ++w) known += rows_[w] ? words[w] : 0;
  if (known < 0.5) return std::nullopt;

  std::vector<float> excess(to_.size());
  for (const auto [row, weight] : draft.phi.excess()) {
    if (const auto target = rows_[row]) excess[*target] += weight;
  }
  const std::vector<float> floors = translate_floors(draft.phi);
  std::vector<double> factors = PhiColumn(excess, floors).totals(to_);
  for (std::size_t m = 0; m < factors.size(); ++m) {
    const double total = factors[m];
    for (std::size_t w = to_.rows(m).begin; w < to_.rows(m).end && total == 0; ++w)
      excess[w] = static_cast<float>(to_.frequency(w));
    factors[m] = total == 0 || std::abs(total - 1) < 1e-5 ? 1 : 1 / total;
  }
  draft.phi = PhiColumn(excess, floors).scaled(to_, factors);
  return draft;
}

void widen_model(Model& model, Dictionary grown) {
  const TopicTranslator translate(model.dictionary, grown);
  for (Level& level : model.levels) {
    Drafts drafts = drafts_of(level);
    for (Draft& draft : drafts) draft = translate(draft).value();
    level = level_of(drafts, grown, level);
  }
  model.dictionary = std::move(grown);
}

}  // namespace topicsmith
