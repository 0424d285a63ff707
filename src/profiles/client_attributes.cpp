#include "topicsmith/profiles/client_attributes.h"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>
#include <utility>

#include "topicsmith/formats/tables/json_rows.h"
#include "topicsmith/formats/tables/row.h"
#include "topicsmith/formats/tables/stored_fields.h"

namespace topicsmith {
namespace {

/// A profile has these fields of its own, so a column of such a name is stored after a prefix.
bool is_own_field(std::string_view name) { return is_one_of(name, "thin purchases spent first last client"); }
constexpr std::string_view kClientPrefix = "client ";

/// Whether stored profiles have a field that these purchases do not give. Of very many, an even sample tells.
bool have_listed_fields(const Corpus& stored, const Purchases& purchases) {
  constexpr std::size_t kSample = 10'000;
  const auto is_listed = [&](const Cell& cell) {
    return !is_own_field(cell.name) &&
           std::ranges::count(purchases.attributes, cell.name, &RepeatedAttribute::name) == 0;
  };
  for (std::size_t d = 0; d < stored.size(); d += 1 + stored.size() / kSample) {
    const Row fields = parse_json_object(stored[d].fields());
    if (std::ranges::any_of(fields.cells, is_listed)) return true;
  }
  return false;
}

}  // namespace

ClientAttributes::ClientAttributes(const std::string& client_column, Reading& reading)
    : table_(reading.options.transactions.clients
                 ? read_clients(reading.options.transactions.clients, client_column, reading)
                 : ClientTable()) {
  std::ranges::remove_copy_if(reading.options.fields.modalities, std::back_inserter(modalities_), comes_from_purchases);
}

std::vector<std::string> ClientAttributes::unlisted() const {
  std::vector<std::string> names = modalities_;
  std::erase_if(names,
                [&](const std::string& name) { return std::ranges::count(table_.columns, field_key(name)) > 0; });
  return names;
}

void ClientAttributes::join(const Purchases& purchases, const OldClients& old, Reading& reading) {
  const bool is_first = !reading.options.transactions.saved;
  for (const std::string& name : unlisted()) {
    if (!is_first || std::ranges::count(purchases.attributes, name, &RepeatedAttribute::name) > 0) continue;
    throw UsageError(fmt::format(
        "neither the transactions nor ‹clients› have a column {} with values, which ‹modalities› names", quote(name)));
  }
  const std::vector<std::string>& ids = purchases.clients.texts;
  if (!modalities_.empty()) repeated_.resize(ids.size());
  for (const RepeatedAttribute& attribute : purchases.attributes) {
    for (const auto& [pair, rows] : attribute.rows)
      repeated_[pair >> 32].push_back({attribute.name, attribute.values.texts[static_cast<std::uint32_t>(pair)], rows});
  }
  for (const auto& [number, client] : old) recall(number, client, ids[number], !reading.options.transactions.replaces);
  for (std::vector<AttributeCount>& counts : repeated_) {
    std::ranges::sort(counts, {}, [&](const AttributeCount& count) {
      return std::tuple(std::ranges::find(modalities_, count.attribute), ~count.rows, std::string_view(count.value));
    });
  }
  note_unknown(purchases, old, reading);
}

/// As in one import, a table's word comes before that of the rows; and a new table's before an earlier one's.
void ClientAttributes::recall(std::uint32_t number, const OldClient& client, const std::string& id, bool adds) {
  const auto is_listed_anew = [&](const std::string& name) {
    return std::ranges::count(table_.columns, field_key(name)) > 0 && rows_.find(id) != nullptr;
  };
  const auto count_in = [](std::span<const AttributeCount> counts, const std::string& name) {
    return std::ranges::count(counts, name, &AttributeCount::attribute);
  };
  const Document& profile = client.profiles.front();
  // Of a profile that kept nothing, it is not known where an attribute was from.
  const std::span<const AttributeCount> beside = profile.kept().empty() ? repeated(number) : client.attributes;
  Listed listed;
  for (const Cell& cell : parse_json_object(profile.fields()).cells) {
    if (is_own_field(cell.name) || cell.values.empty()) continue;
    const bool is_prefixed =
        cell.name.starts_with(kClientPrefix) && is_own_field(cell.name.substr(kClientPrefix.size()));
    const std::string name = cell.name.substr(is_prefixed ? kClientPrefix.size() : 0);
    if (!is_listed_anew(name) && count_in(beside, name) == 0) listed.emplace_back(name, cell.values.front());
  }
  if (!repeated_.empty()) {
    std::vector<AttributeCount>& counts = repeated_[number];
    std::erase_if(counts, [&](const AttributeCount& count) {
      return std::ranges::count(listed, field_key(count.attribute), &Listed::value_type::first) > 0;
    });
    const std::size_t fresh = counts.size();
    for (const AttributeCount& earlier : client.attributes) {
      if (is_listed_anew(earlier.attribute) || (!adds && count_in({counts.data(), fresh}, earlier.attribute) > 0))
        continue;
      const auto same = std::ranges::find_if(counts, [&](const AttributeCount& count) {
        return count.attribute == earlier.attribute && count.value == earlier.value;
      });
      if (same == counts.end()) {
        counts.push_back(earlier);
      } else {
        same->rows += earlier.rows;
      }
    }
  }
  if (!listed.empty()) recalled_[number] = std::move(listed);
}

void ClientAttributes::note_unknown(const Purchases& purchases, const OldClients& old, Reading& reading) const {
  const TransactionOptions& options = reading.options.transactions;
  const std::vector<std::string>& ids = purchases.clients.texts;
  if (table_.rows.empty()) {
    if (options.stored == nullptr || old.size() == ids.size()) return;
    if (!recalled_.empty() || purchases.attributes.size() < modalities_.size() ||
        have_listed_fields(*options.stored, purchases)) {
      reading.note(fmt::format(
          "without ‹clients›, the attributes of {} are unknown. To add them, `undo`, and append again with that table",
          count_of(ids.size() - old.size(), "new client")));
    }
    return;
  }
  std::size_t lacking = 0;
  for (std::uint32_t client = 0; client < ids.size(); ++client)
    lacking += rows_.find(ids[client]) == nullptr && !recalled_.contains(client) ? 1 : 0;
  if (lacking == ids.size() && !options.saved && !ids.empty()) {
    throw UsageError(fmt::format("‹clients› lists none of the clients: it has such as {}, and the transactions {}",
                                 quote(table_.rows.begin()->first), quote(ids[0])));
  }
  if (lacking > 0) reading.note(fmt::format("‹clients› lacks {} of the {}", lacking, count_of(ids.size(), "client")));
}

void ClientAttributes::add_to(Record& record, std::uint32_t client, double length) {
  // A client with no purchases has no profile, whatever their age.
  const bool has_profile = !record.tokens.empty();
  const auto add = [&](const std::string& field, const std::string& value, double weight) {
    const auto named = std::ranges::find(modalities_, field_key(field), field_key);
    if (named != modalities_.end() && has_profile)
      record.tokens.push_back(
          {value, record.modality_index(*named), static_cast<float>(weight * length / kProfileLength)});
  };
  const auto add_listed = [&](const std::string& name, const std::string& value) {
    if (name.empty() || value.empty()) return;
    add_field(record.fields, is_own_field(name) ? std::string(kClientPrefix) + name : name, json_string(value));
    add(name, value, 1);
  };
  const std::vector<std::string>* listed = rows_.find(record.id);
  for (std::size_t i = 0; listed != nullptr && i < listed->size(); ++i) add_listed(table_.columns[i], (*listed)[i]);
  if (const auto recalled = recalled_.find(client); recalled != recalled_.end()) {
    for (const auto& [name, value] : recalled->second) add_listed(name, value);
  }
  for (std::span<const AttributeCount> rest = repeated(client); !rest.empty();) {
    const auto values =
        rest.first(static_cast<std::size_t>(std::ranges::count(rest, rest[0].attribute, &AttributeCount::attribute)));
    std::uint64_t total = 0;
    for (const AttributeCount& count : values) total += count.rows;
    for (const AttributeCount& count : values) add(count.attribute, count.value, ratio(count.rows, total));
    add_field(record.fields, values[0].attribute, json_string(values[0].value));
    rest = rest.subspan(values.size());
  }
}

}  // namespace topicsmith
