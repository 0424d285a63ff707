#include "topicsmith/workspace/config.h"
#include "topicsmith/workspace/settings/user_tables.h"

namespace topicsmith {
namespace {

Json option_value(std::string_view key, std::string_view text) {
  if (key == "documents" || key == "topics" || key == "modalities") return split(text, ",;");
  if (text == "true" || text == "false") return text == "true";
  Json values = Json::array();
  for (const std::string_view item : split(text, ",;")) {
    const auto number = parse_number(item);
    values.push_back(number ? Json(*number) : Json(item));
  }
  return values.size() == 1 ? values[0] : values;
}

}  // namespace

/// An edge may be written as [from, to] or [from, to, weight].
RegularizerSpec regularizer_from(Json table, const std::string& name) {
  if (table.contains("tau") && !table.value("sparsity", Json()).is_null()) {
    throw UsageError("a regulariser takes tau or sparsity, not both");
  }
  for (const char* key : {"topics", "modalities", "documents", "factors", "alpha_iter", "multipliers"}) {
    wrap_in_list(table, key);
  }
  if (table.contains("multipliers") && !table["multipliers"].empty() && !table["multipliers"][0].is_array()) {
    table["multipliers"] = Json::array({table["multipliers"]});
  }
  for (const char* key : {"pairs", "edges"}) {
    if (!table.contains(key)) continue;
    for (Json& edge : table[key]) {
      if (!edge.is_array() || edge.size() < 2 || edge.size() > 3) continue;
      edge = Json{{"from", edge[0]}, {"to", edge[1]}, {"weight", edge.size() == 3 ? edge[2] : Json(1)}};
    }
  }
  return read_strictly<RegularizerSpec>(table, name);
}

RegularizerSpec parse_regularizer(std::string_view text) {
  const std::vector<std::string_view> parts = split(text);
  const bool is_target = !parts.empty() && parts[0].ends_with('%');
  const auto number = parts.size() < 2 ? std::nullopt : parse_number(trim(parts[0], "%"));
  if (!number) throw UsageError("a regulariser is written as '0.1 SparsePhi #TOPICS @MODALITIES', not " + quote(text));
  Json spec{{"name", parts[1]}, {is_target ? "sparsity" : "tau", is_target ? *number / 100 : *number}};
  for (const std::string_view part : std::span(parts).subspan(2)) {
    const std::size_t equals = part.find('=');
    if (part.size() > 1 && (part.starts_with('#') || part.starts_with('@'))) {
      for (const std::string_view item : split(part.substr(1), ",;")) {
        spec[part.starts_with('#') ? "topics" : "modalities"].push_back(item);
      }
    } else if (part.starts_with('?')) {
      // The only dictionary is the corpus's own. The regularisers of word pairs always use it.
      if (!RegularizerSpec::named(parts[1], 1).needs_cooccurrences()) spec["by_frequency"] = true;
    } else if (ascii_lower(part) == "absolute") {
      spec["absolute"] = true;
    } else if (equals != std::string_view::npos) {
      spec[std::string(part.substr(0, equals))] = option_value(part.substr(0, equals), part.substr(equals + 1));
    } else {
      throw UsageError(quote(part) + " in regulariser " + quote(text) +
                       " is not #TOPICS, @MODALITIES, absolute or key=value");
    }
  }
  return regularizer_from(spec, "regulariser " + quote(text));
}

}  // namespace topicsmith
