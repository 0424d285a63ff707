#include "topicsmith/formats/tables/typed_table.h"

#include <fmt/core.h>

#include <algorithm>
#include <mutex>

#include "topicsmith/base/strings.h"
#include "topicsmith/corpus/date.h"
#include "topicsmith/formats/tables/dates.h"
#include "topicsmith/formats/tables/money.h"
#include "topicsmith/text/characters.h"

namespace topicsmith {
namespace {

/// Written as a program would write it, and with no more digits than a spreadsheet keeps.
bool is_plain_number(std::string_view text) {
  if (text.starts_with('-')) text.remove_prefix(1);
  const std::size_t whole = std::min(text.find_first_not_of("0123456789"), text.size());
  if (whole == 0 || whole > 15 || (whole > 1 && text[0] == '0')) return false;
  if (whole == text.size()) return true;
  const std::size_t power = std::min(text.find_first_of("eE"), text.size());
  const bool is_code = power < text.size() && text.find_first_of("+-") != power + 1;  // 12E3
  return !is_code && power <= 22 && text[power - 1] != '.' && parse_number(text);
}

CellKind kind_of_untyped(std::string_view text) {
  if (is_plain_number(text)) return CellKind::kNumber;
  if (text.size() <= 5 && is_one_of(ascii_lower(text), "true false")) return CellKind::kBoolean;
  // Excel has no dates before 1900, and miscounts its first two months.
  return text.find('-') == 4 && days_of_time(text).value_or(0) > 60 ? CellKind::kTime : CellKind::kText;
}

/// Of 31.01.2024. Those who write so put the day first.
std::optional<TableCell> dotted_date_cell(std::string_view text) {
  if (text.size() != 10 || text[2] != '.' || text[5] != '.' || std::ranges::count_if(text, is_digit) != 8)
    return std::nullopt;
  std::string iso = fmt::format("{}-{}-{}", text.substr(6), text.substr(3, 2), text.substr(0, 2));
  if (kind_of_untyped(iso) != CellKind::kTime) return std::nullopt;
  return TableCell{CellKind::kTime, std::move(iso), R"(dd\.mm\.yyyy)"};
}

/// Of 1 234,5 or 12, with any comma taken for the decimal mark. Nothing if a sheet would lose a digit or a sign.
std::optional<TableCell> comma_number_cell(std::string_view text) {
  if (text.find_first_not_of("0123456789,- \u00A0\u202F") != std::string_view::npos ||
      std::ranges::count_if(text, is_digit) > 15)
    return std::nullopt;
  std::string plain;
  for (const char c : text) {
    if (is_digit(c) || c == '-' || c == ',') plain += c == ',' ? '.' : c;
  }
  const std::optional<Money> money = parse_money(text);
  if (!money || !money->currency.empty() || !is_plain_number(plain)) return std::nullopt;
  std::string format = plain.size() < text.size() ? "#,##0" : "0";
  if (const std::size_t point = plain.find('.'); point != std::string::npos)
    format.append(".").append(plain.size() - point - 1, '0');
  return TableCell{CellKind::kNumber, std::move(plain), std::move(format)};
}

CellKind kind_of_local(std::string_view text) {
  if (dotted_date_cell(text)) return CellKind::kTime;
  return comma_number_cell(text) ? CellKind::kNumber : CellKind::kText;
}

void widen_kind(CellKind& all, CellKind one) {
  if (one != CellKind::kBlank && all != one) all = all == CellKind::kBlank ? one : CellKind::kText;
}

/// As a survey's answer 1,2 does, and 1,05 or -1,2 does not.
bool may_list_codes(std::string_view text) {
  return text.find_first_not_of("0123456789,") == std::string_view::npos && text.find(",0") == std::string_view::npos;
}

void survey_untyped(std::string_view text, ColumnFacts& facts) {
  if (facts.untyped != CellKind::kText) widen_kind(facts.untyped, kind_of_untyped(text));
  if (facts.local != CellKind::kText) widen_kind(facts.local, kind_of_local(text));
  if (facts.local == CellKind::kNumber && !facts.has_decimal_comma && !may_list_codes(text))
    facts.has_decimal_comma = parse_money(text).value_or(Money()).decimal == ',';
}

/// Of 18:00:00, 18:00:00.250 or -255:10:10.
std::optional<double> seconds_of_clock(std::string_view text) {
  const bool is_negative = text.starts_with('-');
  const std::vector<std::string_view> parts = split(text.substr(is_negative ? 1 : 0), ":");
  if (parts.size() != 3) return std::nullopt;
  const auto hours = parse_count(parts[0]);
  const auto minutes = parse_count(parts[1]);
  const auto seconds = parse_number(parts[2]);
  if (!hours || !minutes || !seconds || *minutes > 59 || *seconds < 0 || *seconds >= 60) return std::nullopt;
  return (is_negative ? -1 : 1) * (3600 * static_cast<double>(*hours) + 60 * static_cast<double>(*minutes) + *seconds);
}

}  // namespace

TableCell count_cell(std::size_t count) { return {CellKind::kNumber, std::to_string(count)}; }

TableCell fraction_cell(double fraction) { return {CellKind::kNumber, fmt::format("{:.4f}", fraction), "0.00"}; }

void ColumnFacts::settle(TableCell& cell) const {
  if (cell.kind != CellKind::kUntyped) return;
  cell.kind = cell.text.empty() ? CellKind::kBlank : untyped;
}

// With no decimal comma in the column, 1,234 may mean either number, and 912 345 678 may be a telephone's.
void ColumnFacts::settle_for_sheet(TableCell& cell) const {
  std::optional<TableCell> rewritten;
  if (cell.kind == CellKind::kUntyped && local == CellKind::kTime) rewritten = dotted_date_cell(cell.text);
  if (cell.kind == CellKind::kUntyped && local == CellKind::kNumber && has_decimal_comma)
    rewritten = comma_number_cell(cell.text);
  if (rewritten) cell = std::move(*rewritten);
  settle(cell);
}

std::vector<ColumnFacts> survey_columns(const TypedTable& table, const Context& context) {
  std::vector<ColumnFacts> all(table.columns.size());
  std::mutex adding;
  parallel_for(context, {0, table.rows}, table.grain, [&](Range rows) {
    std::vector<ColumnFacts> own(all.size());
    table.read(rows, [&](std::span<const TableCell> cells) {
      for (std::size_t i = 0; i < cells.size(); ++i) {
        const TableCell& cell = cells[i];
        if (cell.text.empty()) continue;
        own[i].longest = std::max(own[i].longest, cell.text.size());
        own[i].bytes += static_cast<double>(cell.text.size());
        if (cell.kind != CellKind::kUntyped) {
          widen_kind(own[i].typed, cell.kind.value_or(CellKind::kBlank));
        } else {
          survey_untyped(cell.text, own[i]);
        }
      }
    });
    const std::scoped_lock lock(adding);
    for (std::size_t i = 0; i < all.size(); ++i) {
      widen_kind(all[i].untyped, own[i].untyped);
      widen_kind(all[i].typed, own[i].typed);
      widen_kind(all[i].local, own[i].local);
      all[i].has_decimal_comma = all[i].has_decimal_comma || own[i].has_decimal_comma;
      all[i].longest = std::max(all[i].longest, own[i].longest);
      all[i].bytes += own[i].bytes;
    }
  });
  return all;
}

std::optional<double> days_of_time(std::string_view text) {
  if (text.size() < 10 || text[4] != '-' || text[7] != '-') {
    const std::optional<double> seconds = seconds_of_clock(text);
    return seconds ? std::optional(*seconds / kDaySeconds) : std::nullopt;
  }
  const auto part = [&](std::size_t at, std::size_t size) {
    return static_cast<Date>(parse_count(text.substr(at, size)).value_or(0));
  };
  const Date date = 10'000 * part(0, 4) + 100 * part(5, 2) + part(8, 2);
  if (date != start_of(date) || date_of_day(day_number(date)) != date) return std::nullopt;
  const int day = day_number(date) + kSheetDayOf1970;
  if (text.size() == 10) return day;
  const double seconds = text[10] == ' ' || text[10] == 'T' ? seconds_of_clock(text.substr(11)).value_or(-1) : -1;
  return seconds >= 0 && seconds < kDaySeconds ? std::optional(day + seconds / kDaySeconds) : std::nullopt;
}

}  // namespace topicsmith
