#include "topicsmith/model/regularizer_spec.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "topicsmith/base/strings.h"

namespace topicsmith {
namespace {

template <std::size_t... kIndices>
std::vector<RegularizerKind> all_kinds(std::index_sequence<kIndices...> /*indices*/) {
  return {RegularizerKind(std::in_place_index<kIndices>)...};
}

}  // namespace

double Schedule::factor(int pass) const {
  if (pass < from || pass > until.value_or(pass)) return 0;
  const auto step = static_cast<std::size_t>(pass - from);
  return std::min(1.0, ratio(step + 1, ramp.value_or(1))) *
         (factors.empty() ? 1 : factors[std::min(step, factors.size() - 1)]);
}

int Schedule::settled() const {
  return until ? *until + 1 : from - 1 + std::max(ramp.value_or(1), static_cast<int>(factors.size()));
}

std::string_view RegularizerSpec::name() const {
  return std::visit([](const auto& regularizer) { return regularizer.kName; }, kind);
}

bool RegularizerSpec::acts_on_phi() const {
  return std::visit([]<class T>(const T&) { return PhiRegularizer<T>; }, kind);
}

bool RegularizerSpec::acts_on_theta() const {
  return std::visit([]<class T>(const T&) { return ThetaRegularizer<T>; }, kind);
}

bool RegularizerSpec::needs_cooccurrences() const {
  return std::visit([]<class T>(const T&) { return requires { T::kNeedsCooccurrences; }; }, kind);
}

bool RegularizerSpec::is_plain_smoothing() const {
  const auto* smooth = std::get_if<SmoothPhi>(&kind);
  return smooth != nullptr && tau >= 0 && !smooth->power && !gamma &&
         std::ranges::all_of(factors, [](double factor) { return factor >= 0; });
}

bool RegularizerSpec::works_on_sparse_rows() const {
  // Other smoothing fills every cell, and a share of zeros is counted over every cell.
  if (std::holds_alternative<SmoothPhi>(kind)) return tau < 0 ? !sparsity : is_plain_smoothing();
  return std::visit(
      []<class T>(const T& regularizer) {
        if constexpr (requires { regularizer.needs_full_phi(); }) return !regularizer.needs_full_phi();
        return !OrderRegularizer<T>;
      },
      kind);
}

bool RegularizerSpec::needs_every_document() const {
  if (const auto* smooth = std::get_if<SmoothTheta>(&kind)) return !smooth->documents.empty();
  return std::visit([]<class T>(const T& /*regularizer*/) { return OrderRegularizer<T>; }, kind);
}

bool names_topic(std::string_view name, const Topic& topic) {
  return name == topic.id || name == "all" || name == (topic.background ? "background" : "subject");
}

bool RegularizerSpec::covers(const Topic& topic) const {
  if (topics.empty()) return !topic.background;
  return std::ranges::any_of(topics, [&](const std::string& listed) { return names_topic(listed, topic); });
}

bool RegularizerSpec::suits(std::span<const Topic> level_topics) const {
  const auto is_there = [&](const std::string& id) { return std::ranges::count(level_topics, id, &Topic::id) > 0; };
  const auto covered = std::ranges::count_if(level_topics, [&](const Topic& topic) { return covers(topic); });
  if (const auto* decorrelation = std::get_if<Decorrelation>(&kind)) {
    return covered > 0 && std::ranges::all_of(decorrelation->pairs, [&](const Edge& pair) {
             return is_there(pair.from) && is_there(pair.to);
           });
  }
  const auto* theta = std::get_if<SmoothTheta>(&kind);
  // Multipliers go by position, which only a list of ids that are all still there keeps.
  return covered > 0 &&
         (theta == nullptr || theta->multipliers.empty() || (!topics.empty() && std::ranges::all_of(topics, is_there)));
}

void RegularizerSpec::validate() const {
  const auto require = [&](bool condition, std::string_view rule) { require_parameter(condition, name(), rule); };
  const auto moderate = [](double factor) { return std::abs(factor) <= 1e6; };
  require(std::abs(tau) <= 1e20, "has a strength beyond 1e20");
  require(std::ranges::all_of(factors, moderate) && std::ranges::all_of(alpha_iter, moderate),
          "has a factor beyond 1e6");
  require(from >= 1 && ramp.value_or(1) >= 1 && until.value_or(from) >= from &&
              std::max({from, ramp.value_or(1), until.value_or(1)}) <= 100'000,
          "needs from, ramp and until between 1 and 100000, and until not before from");
  require(modalities.empty() || acts_on_phi(), "does not act on Φ, so it takes no modality");
  require(!gamma || (acts_on_phi() && !absolute && *gamma >= 0 && *gamma <= 1),
          "takes a gamma, from 0 to 1, only if it acts on Φ with a relative strength");
  require(alpha_iter.empty() || acts_on_theta(), "does not act on Θ, so it takes no alpha_iter");
  if (!sparsity) return;
  const auto* phi = std::get_if<SmoothPhi>(&kind);
  const auto* theta = std::get_if<SmoothTheta>(&kind);
  const bool plain = (phi != nullptr && !phi->power && !phi->by_frequency) ||
                     (theta != nullptr && !theta->power && theta->documents.empty());
  require(plain && tau < 0 && !gamma && !absolute,
          "cannot aim at a sparsity: only a plain SparsePhi or SparseTheta can");
  require(*sparsity > 0 && *sparsity < 1, "needs a sparsity between 0 and 1, or 0% and 100%");
}

RegularizerSpec RegularizerSpec::of(RegularizerKind kind, double tau, std::vector<std::string> topics) {
  return {{}, std::move(kind), tau, false, std::move(topics)};
}

RegularizerSpec RegularizerSpec::named(std::string_view name, double tau) {
  const std::string wanted = ascii_lower(name);
  if (wanted == "sparsephi") return of(SmoothPhi{}, -tau);
  if (wanted == "sparsetheta") return of(SmoothTheta{}, -tau);
  std::vector<std::string> names{"SparsePhi", "SparseTheta"};
  for (RegularizerKind& kind : all_kinds(std::make_index_sequence<std::variant_size_v<RegularizerKind>>())) {
    RegularizerSpec spec = of(std::move(kind), tau);
    if (ascii_lower(spec.name()) == wanted) return spec;
    names.emplace_back(spec.name());
  }
  throw UsageError("unknown regulariser " + quote(name) + "; choose from " + join(names));
}

}  // namespace topicsmith
