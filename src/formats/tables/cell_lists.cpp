#include "topicsmith/formats/tables/cell_lists.h"

#include <fmt/core.h>
#include <simdjson.h>

#include <algorithm>
#include <array>
#include <utility>

#include "topicsmith/base/strings.h"
#include "topicsmith/text/normalizer.h"

namespace topicsmith {
namespace {

std::optional<std::string_view> inside_brackets(std::string_view text) {
  for (const std::string_view pair : {"[]", "()", "{}"}) {
    if (text.starts_with(pair[0]) && text.ends_with(pair[1])) return text.substr(1, text.size() - 2);
  }
  return std::nullopt;
}

/// Takes a quoted string off the start of the text. Python's escapes are rewritten as JSON's, which simdjson reads.
std::optional<std::string> take_quoted(std::string_view& text) {
  const char mark = text.front();
  if (mark != '\'' && mark != '"') return std::nullopt;
  std::string json = "\"";
  std::size_t i = 1;
  for (; i < text.size() && text[i] != mark; ++i) {
    if (text[i] == '"') json += '\\';
    if (text[i] != '\\' || i + 1 == text.size()) {
      json += text[i];
    } else if (const char code = text[++i]; code == '\'') {
      json += code;
    } else {
      json += code == 'x' ? "\\u00" : std::string{'\\', code};
    }
  }
  thread_local simdjson::dom::parser parser;
  std::string_view item;
  if (i == text.size() || parser.parse(json + '"').get(item) != simdjson::SUCCESS) return std::nullopt;
  text.remove_prefix(i + 1);
  return std::string(item);
}

using TagCells = std::vector<std::pair<std::string_view, const Row*>>;

/// Those that are seldom part of a tag, the surest first.
constexpr auto kPlainSeparators = std::to_array<std::string_view>({"|", ";", "\n"});

std::ptrdiff_t cells_with(const TagCells& texts, std::string_view separator) {
  return std::ranges::count_if(texts,
                               [&](const auto& text) { return text.first.find(separator) != std::string_view::npos; });
}

std::string guess_separator(TagCells texts, const std::string& field) {
  for (const std::string_view separator : kPlainSeparators) {
    if (cells_with(texts, separator) > 0) return std::string(separator);
  }
  std::erase_if(texts, [](const auto& text) { return text.first.find(',') == std::string_view::npos; });
  if (texts.empty()) return "";
  const auto may_be_one_name = [](const auto& text) {
    const std::vector<std::string> items = split_list(text.first, ",");
    return items.size() == 2 && unicode_lower(items[0]) != items[0] && unicode_lower(items[1]) != items[1];
  };
  if (std::ranges::all_of(texts, may_be_one_name)) {
    throw InputError(
        texts[0].second->place,
        fmt::format("{} in the field {} may be one name or two. Add ‹list_separator=none› or ‹list_separator=,›",
                    quote(texts[0].first), quote(field)));
  }
  return ",";
}

/// Nothing if the column plainly has another. A guess gives way to one such cell, and the user's word only to most.
std::optional<std::string> usual_separator(const TagCells& texts, const std::string& field, const UsualReading& usual) {
  const auto has_another = [&](std::ptrdiff_t least) {
    return std::ranges::any_of(kPlainSeparators,
                               [&](std::string_view other) { return cells_with(texts, other) >= least; });
  };
  if (const std::optional<std::string>& given = usual.list_separator) {
    const bool gives_way = !given->empty() && cells_with(texts, *given) == 0 &&
                           has_another(std::max<std::ptrdiff_t>(2, std::ssize(texts) / 2));
    return gives_way ? std::nullopt : given;
  }
  const auto guessed = usual.guessed_separators.find(field_key(field));
  if (guessed == usual.guessed_separators.end()) return std::nullopt;
  const bool is_confirmed = guessed->second != "," && cells_with(texts, guessed->second) > 0;
  // "Orr, J." is one tag where bars or semicolons divide them, but "red, green, blue" is not.
  const auto is_comma_list = [](const auto& text) { return std::ranges::count(text.first, ',') > 1; };
  const bool has_commas = guessed->second != "," && std::ranges::any_of(texts, is_comma_list);
  return is_confirmed || !(has_another(1) || has_commas) ? std::optional(guessed->second) : std::nullopt;
}

}  // namespace

std::optional<std::vector<std::string>> parse_list_literal(std::string_view text) {
  const auto inside = inside_brackets(text);
  if (!inside) return std::nullopt;
  std::vector<std::string> items;
  for (text = trim(*inside); !text.empty(); text = trim(text, ", \n")) {
    if (const std::string_view word = text.substr(0, text.find(',')); is_one_of(word, "None nan null")) {
      text.remove_prefix(word.size());
      continue;
    }
    auto item = take_quoted(text);
    if (!item) return std::nullopt;
    items.push_back(std::move(*item));
  }
  return items;
}

std::string choose_list_separator(std::span<const Row> rows, const std::string& field, Reading& reading) {
  if (reading.options.list_separator) return *reading.options.list_separator;
  TagCells texts;
  for (const Row& row : rows) {
    const Cell* cell = row.find(field);
    if (cell != nullptr && cell->shape == Cell::Shape::kUntyped && !cell->values.empty()) {
      texts.emplace_back(cell->values.front(), &row);
    }
  }
  if (auto usual = usual_separator(texts, field, reading.options.usual)) return std::move(*usual);
  std::string separator = guess_separator(std::move(texts), field);
  if (separator.empty()) return separator;
  reading.found.guessed_separators.emplace(field_key(field), separator);
  reading.note(fmt::format("the field {} is read as a list divided by {}; ‹list_separator› changes that", quote(field),
                           separator == "\n" ? "line breaks" : quote(separator)));
  return separator;
}

std::vector<std::string> split_list(std::string_view text, std::string_view separator) {
  if (text.starts_with('[') || text.starts_with('{')) text = inside_brackets(text).value_or(text);
  std::vector<std::string> items;
  while (!text.empty()) {
    const std::size_t end = text.find(separator);
    if (const std::string_view item = trim_spaces(text.substr(0, end)); !item.empty()) items.emplace_back(item);
    text.remove_prefix(end == std::string_view::npos ? text.size() : end + separator.size());
  }
  return items;
}

}  // namespace topicsmith
