#include "topicsmith/analysis/effects.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <numeric>

#include "topicsmith/analysis/regression.h"
#include "topicsmith/base/strings.h"

namespace topicsmith {
namespace {

constexpr std::size_t kMostContrasts = 1000;

/// The contrasts that can be told apart. Where two fields say the same, dropping a value of one would silently change
/// what the other's effects mean, so that is refused.
std::vector<std::size_t> distinct_contrasts(const Design& design, std::span<const Contrast> contrasts,
                                            std::vector<std::string>& notes) {
  std::vector<std::size_t> kept(contrasts.size());
  std::iota(kept.begin(), kept.end(), 0);
  for (const auto& [column, on] : design.dependences()) {
    const Contrast& own = contrasts[column - 1];
    std::vector<std::string> fields;
    std::vector<std::string> items;
    for (const std::size_t earlier : on) {
      const Contrast& other = contrasts[earlier - 1];
      if (other.field == own.field) items.push_back(quote(other.value));
      if (other.field != own.field && std::ranges::count(fields, quote(other.field)) == 0)
        fields.push_back(quote(other.field));
    }
    const bool is_slope = own.kind == EffectKind::kNumber || own.kind == EffectKind::kDate;
    if (!fields.empty()) {
      throw UsageError(fmt::format(
          "the effects of {} cannot be told from those of {}: in these documents, {} follows from the other. Leave "
          "one of them out of ‹by›",
          quote(own.field), join(fields, " and "),
          is_slope ? "the one" : "the value " + quote(own.value) + " of the one"));
    }
    items.resize(std::min<std::size_t>(items.size(), 5));
    notes.push_back(
        fmt::format("left out the item {} of {}, which follows from others and is part of their effects: {}",
                    quote(own.value), quote(own.field), join(items)));
    std::erase(kept, column - 1);
  }
  return kept;
}

/// A topic's share at each contrast's value, with the other fields at their means, as they are for the overall share.
std::vector<double> adjusted_shares(const Predictors& predictors, std::span<const std::vector<Coefficient>> fitted,
                                    std::size_t topic, double overall) {
  std::vector<double> parts;               // of the overall share, that each column makes up
  std::map<std::string, double> by_field;  // and all those of a field
  for (std::size_t j = 0; j < fitted.size(); ++j) {
    const Design::Cells& cells = predictors.columns[j];
    const double mean = cells.values.empty() ? ratio(cells.rows.size(), predictors.documents.size()) : 0;
    by_field[predictors.contrasts[j].field] += parts.emplace_back(mean * fitted[j][topic].value);
  }
  std::vector<double> shares;
  for (std::size_t j = 0; j < fitted.size(); ++j) {
    const Contrast& contrast = predictors.contrasts[j];
    // A value takes the place of its field's others, and an item of a list does not.
    const double replaced = contrast.kind == EffectKind::kValue ? by_field[contrast.field] : parts[j];
    shares.push_back(overall - replaced + contrast.height * fitted[j][topic].value);
  }
  return shares;
}

}  // namespace

EffectTable effect_table(const Population& population, const EffectFields& fields, const Context& context) {
  const Predictors predictors(population, fields, context);
  const std::size_t documents = predictors.documents.size();
  if (predictors.columns.size() > kMostContrasts || predictors.columns.size() + 2 > documents) {
    throw UsageError(fmt::format(
        "these fields give {} for each topic, too many{}. Choose fewer fields, a lower ‹top› or a longer ‹period›",
        count_of(predictors.columns.size(), "effect"),
        predictors.columns.size() > kMostContrasts ? "" : " for " + count_of(documents, "document")));
  }
  EffectTable table{.documents = documents, .notes = predictors.notes};
  const Design design(documents, predictors.columns);
  const std::vector<std::size_t> kept = distinct_contrasts(design, predictors.contrasts, table.notes);
  const ClusteredSample sample = population.sample(predictors.documents, table.notes, context);
  table.clusters = sample.clusters();
  context.report("Fitting the effects", std::nullopt);
  const ShareSpread spread(sample, population.topics.size(), population);
  const auto fitted = regress_shares(design, sample, spread, population, context);
  std::vector<double> chances;
  for (std::size_t t = 0; t < population.topics.size(); ++t) {
    const std::vector<double> shares = adjusted_shares(predictors, fitted, t, spread.mean(t));
    for (const std::size_t j : kept) {
      const Contrast& contrast = predictors.contrasts[j];
      const Coefficient& own = fitted[j][t];
      table.rows.push_back({population.topic(t).id, population.topic(t).name, contrast.field, contrast.kind,
                            contrast.value, contrast.reference, predictors.columns[j].rows.size(),
                            own.value * contrast.step, own.error * contrast.step, own.low * contrast.step,
                            own.high * contrast.step, own.p, false, shares[j]});
      chances.push_back(own.p);
    }
  }
  const std::vector<bool> found = discoveries(chances);
  for (std::size_t row = 0; row < found.size(); ++row) table.rows[row].differs = found[row];
  return table;
}

}  // namespace topicsmith
