#include "topicsmith/formats/records/tagged_text.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "topicsmith/base/strings.h"

namespace topicsmith {
namespace {

struct TaggedLine {
  std::string_view tag;  // empty if the line goes on from the last
  std::string_view value;
};

/// Of the capitals and digits that a line starts with.
std::size_t tag_size(std::string_view line) {
  const bool starts_so = !line.empty() && line[0] >= 'A' && line[0] <= 'Z';
  return starts_so ? std::min(line.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"), line.size()) : 0;
}

/// "TI  - A title" or "PMID- 1".
TaggedLine split_at_dash(std::string_view line) {
  const std::size_t size = tag_size(line);
  const std::size_t dash = line.find_first_not_of(' ', size);
  const bool is_tagged = size >= 2 && size <= 4 && dash <= 4 && line[dash] == '-' &&
                         (dash == 4 || (size == 2 && dash == 3)) &&
                         (dash + 1 == line.size() || line[dash + 1] == ' ' || dash > size);
  return is_tagged ? TaggedLine{line.substr(0, size), line.substr(dash + 1)} : TaggedLine{"", line};
}

/// "TI A title".
TaggedLine split_at_space(std::string_view line) {
  const bool is_tagged = tag_size(line) == 2 && (line.size() == 2 || line[2] == ' ');
  return is_tagged ? TaggedLine{line.substr(0, 2), line.substr(2)} : TaggedLine{"", line};
}

/// "%T A title".
TaggedLine split_after_percent(std::string_view line) {
  const bool is_tagged = line.size() >= 2 && line[0] == '%' && line[1] > ' ' && (line.size() == 2 || line[2] == ' ');
  return is_tagged ? TaggedLine{line.substr(0, 2), line.substr(2)} : TaggedLine{"", line};
}

/// Each field is read from the first of its tags that a record has, but keywords from all.
struct TagDialect {
  TaggedLine (*split_line)(std::string_view);
  std::string_view opens;
  std::string_view closes;
  std::string_view item_a_line;  // tags whose further lines are further items
  std::string_view id, title, abstract, authors, year, keywords, journal, doi, type;
};

constexpr auto kTagDialects = std::to_array<TagDialect>({
    {split_at_dash, "TY", "ER", "KW AU A1", "ID", "TI T1 CT BT", "AB N2", "AU A1", "PY Y1 DA", "KW", "JF T2 JO JA J2",
     "DO", "TY"},
    {split_at_dash, "PMID", "", "", "PMID", "TI BTI TT", "AB OAB", "FAU AU CN", "DP", "OT MH", "JT TA", "LID AID",
     "PT"},
    {split_at_space, "PT", "ER", "AU AF", "UT", "TI", "AB", "AU AF", "PY EY EA", "DE ID", "SO", "DI", "DT PT"},
    {split_after_percent, "%0", "", "%K %A", "%F", "%T", "%X", "%A", "%D %8", "%K", "%J %B", "%R", "%0"},
});

/// A record opens within the first lines, which may name the database, and other known tags follow.
const TagDialect* dialect_of(std::string_view start) {
  const std::vector<std::string_view> lines = split(start.substr(0, 8192), "\r\n");
  for (std::size_t i = 0; i + 1 < lines.size() && i < 12; ++i) {
    for (const TagDialect& dialect : kTagDialects) {
      const TaggedLine first = dialect.split_line(lines[i]);
      const std::string_view second = dialect.split_line(lines[i + 1]).tag;
      if (first.tag == dialect.opens && first.value.size() < 40 && !second.empty() && second != first.tag)
        return &dialect;
    }
  }
  return nullptr;
}

class TaggedRecords : public Stream<Reference> {
 public:
  TaggedRecords(LineReader& text, Reading& reading)
      : text_(text), reading_(reading), dialect_(*dialect_of(text.head())) {}

  std::optional<Reference> next() override {
    while (const auto line = text_.next_filled()) {
      const auto [tag, value] = dialect_.split_line(*line);
      if (tag == dialect_.opens) {
        std::optional<Reference> last = take();
        place_ = text_.place();
        add(tag, value);
        if (last) return last;
      } else if (!fields_.empty() && !tag.empty() && tag == dialect_.closes) {
        return take();
      } else if (!fields_.empty()) {
        add(tag, value);
      }
    }
    if (!fields_.empty() && !dialect_.closes.empty())
      reading_.note(place_.describe() + ": the last record does not end. The file may be cut short");
    return take();
  }

 private:
  struct Field {
    std::string tag;
    std::string value;
  };

  void add(std::string_view tag, std::string_view value) {
    bytes_ += value.size() + sizeof(Field);
    if (bytes_ > kMaxItemBytes) throw InputError(place_, "the record is over the limit of 256 MB");
    if (!tag.empty()) {
      fields_.push_back({std::string(tag), std::string(trim(value))});
    } else if (is_one_of(fields_.back().tag, dialect_.item_a_line)) {
      fields_.push_back({fields_.back().tag, std::string(trim(value))});
    } else {
      fields_.back().value.append(fields_.back().value.empty() ? "" : " ").append(trim(value));
    }
  }

  [[nodiscard]] std::vector<std::string> values(std::string_view tags) const {
    std::vector<std::string> found;
    for (const std::string_view tag : split(tags)) {
      for (const Field& field : fields_) {
        if (field.tag == tag && !field.value.empty()) found.push_back(field.value);
      }
      if (!found.empty()) break;
    }
    return found;
  }

  [[nodiscard]] std::string value(std::string_view tags) const {
    const std::vector<std::string> found = values(tags);
    return found.empty() ? "" : found.front();
  }

  /// PubMed has other ids under the same tags, and says which each is.
  [[nodiscard]] std::string doi() const {
    for (const std::string_view tag : split(dialect_.doi)) {
      for (const std::string& id : values(tag)) {
        if (id.ends_with(" [doi]")) return id.substr(0, id.size() - 6);
        if (!id.ends_with(']')) return id;
      }
    }
    return "";
  }

  std::optional<Reference> take() {
    if (fields_.empty()) return std::nullopt;
    Reference reference{.place = place_,
                        .id = value(dialect_.id),
                        .title = value(dialect_.title),
                        .abstract = join(values(dialect_.abstract), "\n"),
                        .year = value(dialect_.year),
                        .journal = value(dialect_.journal),
                        .doi = doi(),
                        .type = value(dialect_.type)};
    for (const std::string& names : values(dialect_.authors)) add_items(names, ";", reference.authors);
    for (const std::string_view tag : split(dialect_.keywords)) {
      for (const std::string& words : values(tag)) {
        // A heading of MeSH is such as "*Neoplasms/drug therapy".
        add_items(trim(tag == "MH" ? words.substr(0, words.find('/')) : words, "*"), ";", reference.keywords);
      }
    }
    fields_.clear();
    bytes_ = 0;
    return reference;
  }

  LineReader& text_;
  Reading& reading_;
  const TagDialect& dialect_;
  SourceLine place_;
  std::vector<Field> fields_;  // of the open record
  std::size_t bytes_ = 0;
};

}  // namespace

bool is_tagged_text(std::string_view start) { return dialect_of(start) != nullptr; }

std::unique_ptr<Stream<Reference>> read_tagged_text(LineReader& text, Reading& reading) {
  return std::make_unique<TaggedRecords>(text, reading);
}

}  // namespace topicsmith
