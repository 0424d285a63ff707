#include "topicsmith/formats/records/whatsapp.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "topicsmith/base/strings.h"
#include "topicsmith/formats/records/file_rows.h"
#include "topicsmith/formats/streams/line_reader.h"
#include "topicsmith/formats/tables/dates.h"
#include "topicsmith/text/characters.h"

namespace topicsmith {
namespace {

/// iOS puts it before all that the app writes itself.
constexpr std::string_view kAppMark = "\u200E";

bool is_direction_mark(std::int32_t code) {
  return code == 0x200E || code == 0x200F || (code >= 0x202A && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
}

std::string without_direction_marks(std::string_view text) {
  std::string bare;
  for_each_character(text,
                     [&](std::string_view bytes, std::int32_t code) { bare += is_direction_mark(code) ? "" : bytes; });
  return bare;
}

/// The date of a stamp, as three numbers in its order; empty unless it is a date and a time with few words.
std::string stamp_date(std::string_view stamp) {
  std::vector<std::string> numbers;
  std::vector<std::string> gaps(1);  // before each number, and after the last
  for_each_character(stamp, [&](std::string_view bytes, std::int32_t code) {
    constexpr std::array<std::int32_t, 4> kZeros{'0', 0x660, 0x6F0, 0x966};  // also Arabic, Persian and Devanagari
    const auto* const zero =
        std::ranges::find_if(kZeros, [&](std::int32_t at) { return code >= at && code < at + 10; });
    if (zero == kZeros.end()) {
      gaps.back() += is_direction_mark(code) ? "" : bytes;
      return;
    }
    if (numbers.empty() || !gaps.back().empty()) {
      numbers.emplace_back();
      gaps.emplace_back();
    }
    numbers.back() += static_cast<char>('0' + code - *zero);
  });
  if (numbers.size() < 5 || numbers.size() > 6 || !gaps[0].empty()) return "";
  const std::size_t day = gaps[1] == ":" ? numbers.size() - 3 : 0;  // text copied from the app has the time first
  const std::size_t minute = day == 0 ? 4 : 1;
  const std::string_view mark = trim(gaps[day + 1]);
  if (!is_one_of(mark, "/ . -") || trim(gaps[day + 2]) != mark || !is_one_of(gaps[minute], ": . h") ||
      numbers[minute].size() != 2 || numbers[minute - 1].size() > 2) {
    return "";
  }
  const std::string date = fmt::format("{1}{0}{2}{0}{3}", mark, numbers[day], numbers[day + 1], numbers[day + 2]);
  return parse_date(date).is_date() ? date : "";
}

struct StampedLine {
  std::string date;
  std::string_view rest;
  bool is_marked = false;  // on iOS, as one with an attachment
};

std::optional<StampedLine> split_stamp(std::string_view line) {
  const bool is_marked = line.starts_with(kAppMark);
  if (is_marked || line.starts_with("\u200F")) line.remove_prefix(kAppMark.size());
  const bool is_bracketed = line.starts_with('[');
  const std::string_view close = is_bracketed ? "] " : " - ";
  const std::size_t end = line.substr(0, 80).find(close);
  if (end == std::string_view::npos) return std::nullopt;
  std::string date = stamp_date(line.substr(0, end).substr(is_bracketed ? 1 : 0));
  if (date.empty()) return std::nullopt;
  return StampedLine{std::move(date), line.substr(end + close.size()), is_marked};
}

/// Empty for a line such as 'Ann changed the subject to "Plans: May"'.
std::string_view sender_of(std::string_view rest) {
  const std::size_t end = rest.ends_with(':') ? std::min(rest.find(": "), rest.size() - 1) : rest.find(": ");
  const std::string_view name = rest.substr(0, end);
  const auto is_open = [&](std::string_view opens, std::string_view closes) {
    return name.find(opens) != std::string_view::npos && name.find(closes) == std::string_view::npos;
  };
  const bool is_quoting =
      std::ranges::count(name, '"') % 2 == 1 || is_open("“", "”") || is_open("«", "»") || is_open("„", "“");
  return end > 120 || is_quoting || split(name).size() > 7 ? "" : name;
}

/// One who is not among the phone's contacts has a tilde first.
std::string bare_name(std::string_view sender) {
  std::string name(trim(without_direction_marks(sender), "~"));
  if (name.starts_with("\u202F")) name.erase(0, 3);
  return std::string(trim_spaces(name));
}

/// As in "<Media omitted>" and "<This message was edited>", in any language.
std::string_view without_app_remark(std::string_view text) {
  const std::size_t start = text.rfind('<');
  const bool is_remark = text.ends_with('>') && start != std::string_view::npos && text.size() - start > 8 &&
                         text.size() - start < 120 && text.find_first_of("/@=", start) == std::string_view::npos;
  return is_remark ? text.substr(0, start) : text;
}

/// What Android writes in place of a message, with no mark.
bool is_app_line(std::string_view line) {
  static const auto phrases = split(
      "null|This message was deleted|You deleted this message|Missed voice call|Missed video call|POLL:|"
      "Waiting for this message|Live location shared|image omitted|video omitted|audio omitted|sticker omitted|"
      "GIF omitted|Данное сообщение удалено|Это сообщение было удалено|Это сообщение удалено|"
      "Вы удалили данное сообщение|Вы удалили это сообщение|Пропущенный аудиозвонок|Пропущенный видеозвонок|"
      "Diese Nachricht wurde gelöscht|Du hast diese Nachricht gelöscht|Verpasster Sprachanruf|Verpasster Videoanruf|"
      "Ce message a été supprimé|Vous avez supprimé ce message|Appel vocal manqué|Appel vidéo manqué|"
      "Se eliminó este mensaje|Este mensaje fue eliminado|Eliminaste este mensaje|Llamada perdida|"
      "Videollamada perdida|Mensagem apagada|Essa mensagem foi apagada|Esta mensagem foi apagada|"
      "Você apagou esta mensagem|Chamada de voz perdida|Questo messaggio è stato eliminato|"
      "Hai eliminato questo messaggio|Dit bericht is verwijderd|Bu mesaj silindi|Pesan ini telah dihapus|"
      "تم حذف هذه الرسالة",
      "|");
  if (std::ranges::count(phrases, trim(line, ". ")) > 0) return true;
  // As in "IMG-20240321-WA0001.jpg (file attached)" and "location: https://maps.google.com/?q=…".
  const std::string_view name = line.substr(0, line.rfind(" ("));
  const std::string_view ending = name.substr(std::min(name.rfind('.'), name.size()));
  return (line.ends_with(')') && name.size() < line.size() &&
          is_one_of(ending, ".jpg .jpeg .png .webp .mp4 .opus .mp3 .m4a .aac .pdf .doc .docx .xlsx .pptx .vcf .zip")) ||
         (line.find(": https://maps.google.com/?q=") != std::string_view::npos && split(line).size() == 2);
}

/// The order that the first dates prove, by a day over 12 or by running forwards in only one reading.
std::optional<DateOrder> proven_order(std::string_view start) {
  std::array<Date, 2> last{};
  std::array<int, 2> steps_back{};
  for (const std::string_view line : split(start, "\r\n")) {
    const auto stamped = split_stamp(line);
    if (!stamped) continue;
    const DateReadings date = parse_date(stamped->date);
    if (date.day_first == 0 || date.month_first == 0)
      return date.day_first == 0 ? DateOrder::kMonthFirst : DateOrder::kDayFirst;
    steps_back[0] += static_cast<int>(date.day_first < std::exchange(last[0], date.day_first));
    steps_back[1] += static_cast<int>(date.month_first < std::exchange(last[1], date.month_first));
  }
  if ((steps_back[0] == 0) == (steps_back[1] == 0)) return std::nullopt;
  return steps_back[0] == 0 ? DateOrder::kDayFirst : DateOrder::kMonthFirst;
}

class WhatsAppRows : public Stream<Row> {
 public:
  WhatsAppRows(const Source& file, Reading& reading) : text_(file, reading) {
    if (!reading.options.date_order) order_ = proven_order(text_.head_lines());
    if (!reading.found.date_order) reading.found.date_order = order_;
    line_ = text_.next_filled();
  }

  std::optional<Row> next() override {
    std::optional<StampedLine> first;
    while (line_ && !(first = split_stamp(*line_))) line_ = text_.next();
    if (!first) return std::nullopt;
    Row row{text_.place()};
    const std::string_view sender = sender_of(first->rest);
    add_cell(row, "sender", bare_name(sender));
    add_cell(row, "date", settled(first->date));
    std::string text = sender.empty() ? "" : first_words(trim(first->rest.substr(sender.size() + 1)), first->is_marked);
    const bool is_from_app = sender.empty();
    while ((line_ = text_.next()) && !split_stamp(*line_)) {
      if (text.size() > kMaxItemBytes) throw InputError(row.place, "the message is over the limit of 256 MB");
      if (!is_from_app) text.append(1, '\n').append(*line_);
    }
    add_cell(row, "text", std::string(trim(without_direction_marks(without_app_remark(trim(text))))));
    return row;
  }

 private:
  /// A caption stands before the mark, and the name of a document too.
  static std::string first_words(std::string_view line, bool is_marked) {
    if (line.starts_with(kAppMark) || is_app_line(without_direction_marks(line))) return "";
    if (is_marked && line.find(" • ") != std::string_view::npos) return "";
    return std::string(is_marked ? line.substr(0, line.find(kAppMark)) : line);
  }

  /// ISO where the order is known, so that the chats of several locales can be read together.
  [[nodiscard]] std::string settled(const std::string& written) const {
    const DateReadings readings = parse_date(written);
    const Date date = order_ == DateOrder::kMonthFirst ? readings.month_first : readings.day_first;
    return (order_ || readings.day_first == readings.month_first) && date != 0 ? iso_date(date) : written;
  }

  LineReader text_;
  std::optional<DateOrder> order_;
  std::optional<std::string_view> line_;  // the next
};

}  // namespace

bool is_whatsapp(std::string_view start) {
  const std::vector<std::string_view> lines = split(start.substr(0, 16384), "\r\n");
  if (lines.empty() || !split_stamp(lines[0])) return false;
  // A program's log has stamps too, but a level in place of a sender.
  std::size_t stamped = 0;
  std::size_t sent = 0;
  for (const std::string_view line : lines) {
    const auto split_line = split_stamp(line);
    if (!split_line) continue;
    ++stamped;
    const std::string_view sender = sender_of(split_line->rest);
    const auto is_level = [](std::string_view word) {
      return is_one_of(word.substr(word.rfind('.') + 1), "DEBUG INFO WARN WARNING ERROR");
    };
    if (!sender.empty() && std::ranges::none_of(split(sender, " []"), is_level)) ++sent;
  }
  return 4 * sent >= stamped;
}

std::unique_ptr<Stream<Row>> read_whatsapp(const Source& file, Reading& reading) {
  return std::make_unique<WhatsAppRows>(file, reading);
}

}  // namespace topicsmith
