#include "topicsmith/profiles/client_attributes.h"

#include <fmt/core.h>

#include <algorithm>

#include "topicsmith/formats/tables/row.h"
#include "topicsmith/formats/tables/stored_fields.h"

namespace topicsmith {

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

void ClientAttributes::join(const Purchases& purchases, Reading& reading) {
  const bool is_first = !reading.options.transactions.saved;
  for (const std::string& name : unlisted()) {
    if (!is_first || std::ranges::count(purchases.attributes, name, &RepeatedAttribute::name) > 0) continue;
    throw UsageError(fmt::format(
        "neither the transactions nor ‹clients› have a column {} with values, which ‹modalities› names", quote(name)));
  }
  for (const RepeatedAttribute& attribute : purchases.attributes) {
    auto& values = repeated_.emplace_back(Repeated{attribute.name}).values;
    values.resize(purchases.clients.texts.size());
    for (const auto& [pair, rows] : attribute.rows)
      values[pair >> 32].emplace_back(-static_cast<double>(rows),
                                      attribute.values.texts[static_cast<std::uint32_t>(pair)]);
  }
  if (table_.rows.empty()) return;
  const std::vector<std::string>& ids = purchases.clients.texts;
  const auto listed = std::ranges::count_if(ids, [&](const std::string& id) { return rows_.find(id) != nullptr; });
  if (listed == 0 && is_first && !ids.empty()) {
    throw UsageError(fmt::format("‹clients› lists none of the clients: it has such as {}, and the transactions {}",
                                 quote(table_.rows.begin()->first), quote(ids[0])));
  }
  if (listed < std::ssize(ids))
    reading.note(fmt::format("‹clients› lacks {} of the {}", std::ssize(ids) - listed, count_of(ids.size(), "client")));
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
  const std::vector<std::string>* listed = rows_.find(record.id);
  for (std::size_t i = 0; listed != nullptr && i < listed->size(); ++i) {
    const std::string& name = table_.columns[i];
    if (name.empty() || (*listed)[i].empty()) continue;
    add_field(record.fields, is_one_of(name, "thin purchases spent first last client") ? "client " + name : name,
              json_string((*listed)[i]));
    add(name, (*listed)[i], 1);
  }
  for (Repeated& attribute : repeated_) {
    auto& values = attribute.values[client];
    if (values.empty()) continue;
    std::ranges::sort(values);
    double total = 0;
    for (const auto& [rows, value] : values) total += rows;
    for (const auto& [rows, value] : values) add(attribute.name, value, rows / total);
    add_field(record.fields, attribute.name, json_string(values.front().second));
  }
}

}  // namespace topicsmith
