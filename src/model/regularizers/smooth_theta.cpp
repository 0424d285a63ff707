#include "topicsmith/model/regularizers/smooth_theta.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "topicsmith/base/string_map.h"
#include "topicsmith/base/strings.h"

namespace topicsmith {
namespace {

/// u for every topic, 0 outside S.
std::vector<float> multipliers_of(const SmoothTheta& settings, std::size_t row, const Scope& scope) {
  std::vector<float> u = scope.chosen;
  if (settings.multipliers.empty()) return u;
  const std::vector<float>& given = settings.multipliers[settings.multipliers.size() == 1 ? 0 : row];

  require_parameter(given.size() == scope.named.size(), SmoothTheta::kName,
                    "needs one multiplier for each of its topics");
  for (std::size_t i = 0; i < scope.named.size(); ++i) u[scope.named[i]] *= given[i];
  return u;
}

std::map<std::size_t, std::vector<float>> multipliers_by_document(const SmoothTheta& settings, const Scope& scope) {
  StringMap<std::size_t> rows;
  for (std::size_t row = 0; row < settings.documents.size(); ++row) rows[settings.documents[row]] = row;
  std::map<std::size_t, std::vector<float>> found;
  for (std::size_t document = 0; !rows.empty() && document < scope.facts.corpus->size(); ++document) {
    const auto row = rows.find((*scope.facts.corpus)[document].id());
    if (row == rows.end()) continue;
    found[document] = multipliers_of(settings, row->second, scope);
    rows.erase(row);
  }
  if (!rows.empty()) {
    throw UsageError("SmoothTheta lists " + quote(rows.begin()->first) + ", but no document has that id");
  }
  return found;
}

}  // namespace

kernels::ThetaHook SmoothTheta::theta_term(Strength strength, const Scope& scope) const {
  require_parameter(power.value_or(1) > 0, kName, "needs a power above 0");
  require_parameter(multipliers.size() <= 1 || multipliers.size() == documents.size(), kName,
                    "needs one row of multipliers, or one for each of its documents");
  if (!documents.empty() && scope.facts.corpus == nullptr) return {};

  // τ is `unit` times a length from `least` to `most`.
  const double unit =
      strength.factor *
      (strength.absolute ? strength.tau : ratio(added_share(strength.tau), power ? 1 : scope.chosen_count));
  const double usual = strength.absolute ? 1 : scope.mean_length();
  const double least = by_length || (!strength.absolute && unit < 0) ? 0 : usual;
  const double most = by_length ? HUGE_VAL : usual;
  return [unit, least, most, p = power, common = multipliers_of(*this, 0, scope),
          listed = multipliers_by_document(*this, scope)](const kernels::InnerPass& pass, std::span<float> sum) {
    const auto own = listed.find(pass.document);
    if (!listed.empty() && own == listed.end()) return;
    const float* u = listed.empty() ? common.data() : own->second.data();
    const auto tau = static_cast<float>(std::clamp(unit * std::clamp<double>(pass.length, least, most), -1e30, 1e30));
    if (p) {
      pass.for_each_topic([&](std::size_t k, std::size_t t) {
        sum[k] += tau * u[t] * static_cast<float>(*p * std::pow(pass.theta[k], *p));
      });
    } else {
      pass.for_each_topic([sum, tau, u](std::size_t k, std::size_t t) { sum[k] += tau * u[t]; });
    }
  };
}

}  // namespace topicsmith
