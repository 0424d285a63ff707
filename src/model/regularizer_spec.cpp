#include "topicsmith/model/regularizer_spec.h"

#include <utility>

#include "topicsmith/base/strings.h"

namespace topicsmith {
namespace {

template <std::size_t... kIndices>
std::vector<RegularizerKind> all_kinds(std::index_sequence<kIndices...> /*indices*/) {
  return {RegularizerKind(std::in_place_index<kIndices>)...};
}

}  // namespace

std::string_view RegularizerSpec::name() const {
  return std::visit([](const auto& regularizer) { return regularizer.kName; }, kind);
}

bool RegularizerSpec::acts_on_phi() const {
  return std::visit([]<class T>(const T&) { return PhiRegularizer<T>; }, kind);
}

RegularizerSpec RegularizerSpec::named(std::string_view name, double tau) {
  const std::string wanted = ascii_lower(name);
  if (wanted == "sparsephi") return {SmoothPhi{}, -tau};
  if (wanted == "sparsetheta") return {SmoothTheta{}, -tau};
  std::vector<std::string> names{"SparsePhi", "SparseTheta"};
  for (RegularizerKind& kind : all_kinds(std::make_index_sequence<std::variant_size_v<RegularizerKind>>())) {
    RegularizerSpec spec{std::move(kind), tau};
    if (ascii_lower(spec.name()) == wanted) return spec;
    names.emplace_back(spec.name());
  }
  throw UsageError("unknown regulariser " + quote(name) + "; choose from " + join(names));
}

RegularizerSpec RegularizerSpec::parse(std::string_view text) {
  const std::vector<std::string_view> parts = split(text);
  const auto tau = parts.size() < 2 ? std::nullopt : parse_number(parts[0]);
  if (!tau) throw UsageError("a regulariser is written as '0.1 SparsePhi #TOPICS @MODALITIES', not " + quote(text));
  RegularizerSpec spec = named(parts[1], *tau);
  for (const std::string_view part : std::span(parts).subspan(2)) {
    if (part.size() > 1 && (part.starts_with('#') || part.starts_with('@'))) {
      std::vector<std::string>& list = part.starts_with('#') ? spec.topics : spec.modalities;
      for (const std::string_view item : split(part.substr(1), ",;")) list.emplace_back(item);
    } else if (ascii_lower(part) == "absolute") {
      spec.absolute = true;
    } else {
      throw UsageError(quote(part) + " in regulariser " + quote(text) + " is not #TOPICS, @MODALITIES or absolute");
    }
  }
  return spec;
}

}  // namespace topicsmith
