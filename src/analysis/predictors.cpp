#include "topicsmith/analysis/predictors.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "topicsmith/analysis/grouping.h"
#include "topicsmith/base/strings.h"
#include "topicsmith/formats/tables/row.h"
#include "topicsmith/search/field_values.h"

namespace topicsmith {
namespace {

constexpr std::size_t kUsualValues = 100;
constexpr std::size_t kFewNumbers = 12;
constexpr std::size_t kLeastOfItem = 10;  // documents

/// One field, as it is read.
struct Predictor {
  std::string name;
  std::optional<std::string> reference;
  bool is_time = false;
  EffectKind kind = EffectKind::kValue;
  std::vector<DocumentGroup> groups;  // none for the dates' slope
};

bool is_same_field(const Population& population, const std::string& a, const std::string& b) {
  const DocumentFields& fields = population.indexed.fields;
  return field_key(a) == field_key(b) || (fields.is_date(a) && fields.is_date(b));
}

std::vector<Predictor> named_predictors(const Population& population, const EffectFields& fields) {
  std::vector<Predictor> named;
  const auto find = [&](const std::string& name) {
    return std::ranges::find_if(named, [&](const Predictor& own) { return is_same_field(population, own.name, name); });
  };
  for (const std::string& name : fields.names) {
    if (find(name) != named.end()) throw UsageError("‹by› names " + quote(name) + " twice");
    named.push_back({.name = name, .is_time = population.is_date(name)});
  }
  if (population.breakdown.period) {
    if (find("date") == named.end()) named.push_back({"date"});
    find("date")->is_time = true;
  }
  if (named.empty())
    throw UsageError("name some fields with ‹by›. The fields are " + join(population.indexed.fields.names()));
  for (const Condition& reference : fields.references) {
    const auto own = find(reference.field);
    if (own == named.end() || reference.relation != "=" || own->reference)
      throw UsageError("‹reference› takes one FIELD=VALUE for a field of ‹by›, and so not this " +
                       quote(reference.field));
    own->reference = reference.value;
  }
  return named;
}

std::size_t count_members(std::span<const DocumentGroup> groups) {
  std::size_t members = 0;
  for (const DocumentGroup& group : groups) members += group.documents.size();
  return members;
}

/// Numbers, but for a few words such as "refused". Two of them are as well compared, and 007 is a name.
bool holds_numbers(std::span<const DocumentGroup> groups) {
  std::size_t numbers = 0;
  std::size_t members = 0;
  for (const DocumentGroup& group : groups) {
    if (!group.number) continue;
    if (group.label.starts_with('0') && is_code(group.label)) return false;
    ++numbers;
    members += group.documents.size();
  }
  return numbers > 2 && (numbers > kUsualValues || 5 * members >= 4 * count_members(groups));
}

/// Settles a field's kind and groups, and returns the documents that it can be fitted on.
std::vector<std::size_t> read_field(Predictor& field, const Population& population, std::vector<std::string>& notes,
                                    const Context& context) {
  const std::vector<std::size_t>& documents = population.documents;
  Grouping grouping = group_by_value(population, documents, field.name, context);
  field.groups = std::move(grouping.groups);
  std::vector<std::size_t> values(population.indexed.corpus.size());  // by document, how many it has
  for (const DocumentGroup& group : field.groups) {
    for (const std::size_t document : group.documents) ++values[document];
  }
  // With few that have several, the items would nearly add up to 1, and none could be told from the rest.
  const auto several = static_cast<std::size_t>(std::ranges::count_if(values, [](std::size_t n) { return n > 1; }));
  if (20 * several >= grouping.all.size()) {
    if (field.reference) throw UsageError(quote(field.name) + " holds lists, whose items need no ‹reference›");
    field.kind = EffectKind::kItem;
    if (const std::size_t empty = documents.size() - grouping.all.size(); empty > 0)
      notes.push_back(fmt::format("{} is an empty list in {}", quote(field.name), count_of(empty, "document")));
    return documents;
  }
  const auto note_left_out = [&](std::size_t count, std::string_view why) {
    if (count > 0)
      notes.push_back(fmt::format("left out {} {} {}", count_of(count, "document"), why, quote(field.name)));
  };
  note_left_out(documents.size() - grouping.all.size(), "without");
  note_left_out(std::erase_if(grouping.all, [&](std::size_t d) { return values[d] > 1; }), "with several values of");
  if (field.reference || field_key(field.name) == "id" || !holds_numbers(field.groups)) return grouping.all;
  field.kind = EffectKind::kNumber;
  for (const DocumentGroup& group : field.groups) {
    for (const std::size_t document : group.documents) values[document] = group.number ? 1 : 0;
  }
  note_left_out(std::erase_if(grouping.all, [&](std::size_t d) { return values[d] == 0; }), "with no number for");
  return grouping.all;
}

/// The same for the dates.
std::vector<std::size_t> read_time(Predictor& time, const Population& population, std::vector<std::string>& notes) {
  if (!population.breakdown.period && !time.reference) {
    time.kind = EffectKind::kDate;
    return population.dated(notes);
  }
  Grouping grouping = group_by_period(population);
  std::ranges::move(grouping.notes, std::back_inserter(notes));
  time.groups = std::move(grouping.groups);
  return grouping.all;
}

/// Adds the columns of one field after another, once the documents are settled.
class ContrastWriter {
 public:
  ContrastWriter(const Population& population, Predictors& predictors)
      : population_(population), out_(predictors), rows_(population.indexed.corpus.size(), kLeftOut) {
    for (std::size_t row = 0; row < out_.documents.size(); ++row) rows_[out_.documents[row]] = row;
  }

  void add(Predictor& field) {
    // From here on a group has rows in place of documents.
    for (DocumentGroup& group : field.groups) {
      for (std::size_t& document : group.documents) document = rows_[document];
      std::erase(group.documents, kLeftOut);
    }
    std::erase_if(field.groups, [](const DocumentGroup& group) { return group.documents.empty(); });
    std::ranges::stable_sort(field.groups, std::greater(), [](const auto& group) { return group.documents.size(); });
    const std::size_t before = out_.columns.size();
    const std::size_t noted = out_.notes.size();
    if (field.kind == EffectKind::kDate) add_dates(field);
    if (field.kind == EffectKind::kNumber) add_numbers(field);
    if (field.kind == EffectKind::kItem) add_items(field);
    if (field.kind == EffectKind::kValue) add_values(field);
    if (out_.columns.size() == before && out_.notes.size() == noted)
      out_.notes.push_back("left out " + quote(field.name) + ", which is the same in all these documents");
  }

 private:
  static constexpr std::size_t kLeftOut = ~std::size_t{0};

  [[nodiscard]] std::size_t most_values() const { return population_.breakdown.most_groups.value_or(kUsualValues); }

  void add_column(Contrast contrast, Design::Cells cells) {
    out_.contrasts.push_back(std::move(contrast));
    out_.columns.push_back(std::move(cells));
  }

  void add_dates(const Predictor& field) {
    std::vector<Date> dates;
    std::vector<double> days;
    for (const std::size_t document : out_.documents)
      days.push_back(day_number(dates.emplace_back(population_.date(document))));
    ScaledNumbers scaled(std::move(days));
    if (scaled.range == 0) return;
    const auto [first, last] = std::ranges::minmax(dates, {}, day_number);
    add_column({field.name, field.kind, iso_date(last), iso_date(first), 1, scaled.greatest}, std::move(scaled.cells));
  }

  void add_numbers(const Predictor& field) {
    std::vector<double> numbers(out_.documents.size());
    for (const DocumentGroup& group : field.groups) {
      for (const std::size_t row : group.documents) numbers[row] = group.number.value_or(0);
    }
    ScaledNumbers scaled(std::move(numbers));
    if (scaled.range == 0) return;
    if (!std::isfinite(scaled.range + scaled.greatest))
      throw UsageError("the numbers of " + quote(field.name) + " are too large to fit a slope to");
    if (field.groups.size() <= kFewNumbers)
      out_.notes.push_back(quote(field.name) + " is taken as a number. To compare its values, name one as ‹reference›");
    add_column({field.name, field.kind, "1 more", "", 1 / scaled.range, 1 / scaled.range}, std::move(scaled.cells));
  }

  void add_items(Predictor& field) {
    std::vector<DocumentGroup>& groups = field.groups;
    std::erase_if(groups, [&](const DocumentGroup& group) { return group.documents.size() == out_.documents.size(); });
    if (!groups.empty() && groups.front().documents.size() == 1) refuse_as_unique(field);
    // Rare items mostly come with the same others, and a sum of their effects then goes far beyond any share.
    const std::size_t rare =
        std::erase_if(groups, [](const DocumentGroup& group) { return group.documents.size() < kLeastOfItem; });
    if (rare > 0) {
      out_.notes.push_back(fmt::format("left out {} of {} that under {} documents have", count_of(rare, "item"),
                                       quote(field.name), kLeastOfItem));
    }
    if (groups.size() > most_values()) {
      out_.notes.push_back(fmt::format("of the {} of {}, only the {} commonest take part; ‹top› takes more",
                                       count_of(groups.size(), "item"), quote(field.name), most_values()));
      groups.resize(most_values());
    }
    sort_by_value(groups);
    for (DocumentGroup& group : groups)
      add_column({field.name, field.kind, group.label, "without it"}, {std::move(group.documents)});
  }

  void add_values(Predictor& field) {
    std::vector<DocumentGroup>& groups = field.groups;
    if (groups.size() > 1 && 2 * groups.size() > out_.documents.size()) refuse_as_unique(field);
    const auto reference = find_reference(field);
    const std::string against = reference->label;
    groups.erase(reference);
    DocumentGroup others;
    if (!field.is_time && groups.size() > most_values()) {
      others.label = fmt::format("({})", count_of(groups.size() + 1 - most_values(), "other value"));
      out_.notes.push_back(fmt::format("of the {} of {}, all but the {} commonest count as one; ‹top› takes more",
                                       count_of(groups.size() + 1, "value"), quote(field.name), most_values()));
      for (; groups.size() >= most_values(); groups.pop_back())
        std::ranges::copy(groups.back().documents, std::back_inserter(others.documents));
    }
    if (field.is_time) {
      std::ranges::sort(groups, {}, &DocumentGroup::label);
    } else {
      sort_by_value(groups);
    }
    if (!others.documents.empty()) groups.push_back(std::move(others));
    for (DocumentGroup& group : groups)
      add_column({field.name, field.kind, group.label, against}, {std::move(group.documents)});
  }

  static std::vector<DocumentGroup>::iterator find_reference(Predictor& field) {
    if (!field.reference) return field.groups.begin();
    const auto found = std::ranges::find(field.groups, value_key(*field.reference),
                                         [](const DocumentGroup& group) { return value_key(group.label); });
    if (found != field.groups.end()) return found;
    std::vector<std::string> labels;
    for (std::size_t i = 0; i < std::min<std::size_t>(10, field.groups.size()); ++i)
      labels.push_back(quote(field.groups[i].label));
    throw UsageError(fmt::format("none of these documents has the ‹reference› {} for {}. The commonest values are {}",
                                 quote(*field.reference), quote(field.name), join(labels)));
  }

  [[noreturn]] void refuse_as_unique(const Predictor& field) const {
    throw UsageError(fmt::format("{} has {} in {}, so that hardly any two can be compared. {}", quote(field.name),
                                 count_of(field.groups.size(), "value"), count_of(out_.documents.size(), "document"),
                                 field.is_time ? "Choose a longer ‹period›" : "Leave it out of ‹by›"));
  }

  const Population& population_;
  Predictors& out_;
  std::vector<std::size_t> rows_;  // by document
};

}  // namespace

Predictors::Predictors(const Population& population, const EffectFields& fields, const Context& context) {
  std::vector<Predictor> named = named_predictors(population, fields);
  if (population.documents.empty()) throw Error(std::string(kNothingFits));
  // Each is read over all the documents, so that neither its kind nor its note depends on the order of the fields.
  documents = population.documents;
  for (Predictor& field : named) {
    std::vector<std::size_t> fitted =
        field.is_time ? read_time(field, population, notes) : read_field(field, population, notes, context);
    std::ranges::sort(fitted);
    std::erase_if(documents, [&](std::size_t document) { return !std::ranges::binary_search(fitted, document); });
  }
  if (documents.empty()) throw UsageError("no document has all these fields: " + join(notes, "; "));
  ContrastWriter writer(population, *this);
  for (Predictor& field : named) writer.add(field);
  if (columns.empty()) throw UsageError("there is nothing to compare: " + join(notes, "; "));
}

}  // namespace topicsmith
