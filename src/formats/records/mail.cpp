#include "topicsmith/formats/records/mail.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

#include "topicsmith/base/strings.h"
#include "topicsmith/formats/records/file_rows.h"
#include "topicsmith/formats/records/mime.h"
#include "topicsmith/formats/records/quotations.h"
#include "topicsmith/formats/streams/byte_reader.h"
#include "topicsmith/formats/streams/line_reader.h"
#include "topicsmith/formats/streams/unreadable.h"
#include "topicsmith/formats/tables/dates.h"
#include "topicsmith/text/printable.h"

namespace topicsmith {
namespace {

std::string_view first_line_of(std::string_view bytes) { return bytes.substr(0, bytes.find('\n')); }

/// The line before each message of an mbox, as "From ann@example.org Mon Jun  1 10:00:00 2009". Many programs leave a
/// "From " in the text as it is, so that alone is not enough.
bool is_envelope(std::string_view line, bool needs_date = false) {
  if (!line.starts_with("From ") || line.size() > 400) return false;
  const std::vector<std::string_view> words = split(line.substr(5));
  if (words.size() <= 1)
    return !needs_date && (words.empty() || words[0] == "-" || words[0].find('@') != std::string_view::npos);
  const auto is_time = [](std::string_view word) {
    return word.size() >= 5 && word[2] == ':' && parse_count(word.substr(3, 2));
  };
  const auto is_weekday = [](std::string_view word) {
    return is_one_of(trim(word, ","), "Mon Tue Wed Thu Fri Sat Sun");
  };
  const auto weekday = std::ranges::find_if(words, is_weekday);
  return weekday != words.begin() && words.end() - weekday >= 5 && std::any_of(weekday + 3, words.end(), is_time);
}

/// ISO, or empty.
std::string envelope_date(std::string_view line) {
  const std::vector<std::string_view> words = split(line);
  for (const std::string_view word : words) {
    const Date date = parse_date(line.substr(static_cast<std::size_t>(word.begin() - line.begin()))).day_first;
    if (date % 100 != 0) return iso_date(date);
  }
  return "";
}

/// Without a byte-order mark and blank lines. Apple Mail's .emlx has the message's length first, and more after it.
std::string_view bare_message(std::string_view bytes) {
  if (bytes.starts_with("\uFEFF")) bytes.remove_prefix(3);
  bytes.remove_prefix(std::min(bytes.find_first_not_of(kWhitespace), bytes.size()));
  const std::string_view first = first_line_of(bytes);
  const auto length = parse_count(trim(first));
  return length && first.size() < bytes.size() ? bytes.substr(first.size() + 1, *length) : bytes;
}

/// In lower case; empty if the line is no header.
std::string header_name(std::string_view line) {
  const std::string_view name = line.substr(0, line.substr(0, 100).find(':'));
  const bool is_name =
      name.size() < line.size() && std::ranges::all_of(name, [](char c) { return c > ' ' && c < 127; });
  return is_name ? ascii_lower(name) : "";
}

/// Adds the blank line after the headers, if the message has none at all.
void end_headers(std::string& message) {
  if (message.find("\n\n") != std::string::npos || message.find("\n\r\n") != std::string::npos) return;
  for (std::size_t end = message.find('\n'); end != std::string::npos; end = message.find('\n', end + 1)) {
    const std::string_view line = first_line_of(std::string_view(message).substr(end + 1));
    if (line.find_first_of(" \t") == 0 || !header_name(line).empty()) continue;
    message.insert(end + 1, "\n");
    return;
  }
}

class MailRows : public Stream<Row> {
 public:
  MailRows(const Source& file, Reading& reading, bool is_alone)
      : file_(file), reading_(reading), bytes_(file, reading), is_alone_(is_alone) {
    const std::string_view first = first_line_of(bare_message(bytes_.peek()));
    is_mbox_ = is_envelope(first);
    has_dates_ = is_envelope(first, true);
  }

  std::optional<Row> next() override {
    while (gather_message()) {
      try {
        return row_of_message();
      } catch (const UnreadableFile& error) {
        if (!is_mbox_ && is_alone_) throw;
        skip_unreadable({place_.describe(), error.kind(), error}, reading_);
      }
    }
    return std::nullopt;
  }

 private:
  /// With its end; empty at the end of the file. What lies past the limit is dropped.
  std::string_view next_line() {
    line_.clear();
    while (!line_.ends_with('\n')) {
      if (piece_.empty()) piece_ = bytes_.next().value_or("");
      if (piece_.empty()) break;
      const std::string_view part = piece_.substr(0, std::min(piece_.find('\n'), piece_.size() - 1) + 1);
      piece_.remove_prefix(part.size());
      line_ += line_.size() > kMaxItemBytes && !part.ends_with('\n') ? "" : part;
    }
    ++line_number_;
    return line_;
  }

  bool gather_message() {
    message_.clear();
    envelope_ = std::exchange(next_envelope_, "");
    place_ = {file_.name, is_mbox_ ? line_number_ : 0};
    for (std::string_view line = next_line(); !line.empty(); line = next_line()) {
      if (is_mbox_ && is_envelope(line_number_ == 1 ? bare_message(line) : line, has_dates_)) {
        next_envelope_ = line;
        return !envelope_.empty() || gather_message();
      }
      if (is_mbox_ && line.starts_with('>') && trim(line, ">").starts_with("From ")) line.remove_prefix(1);
      if (message_.size() <= kMaxItemBytes) message_ += line;
    }
    return is_mbox_ ? !envelope_.empty() : !std::exchange(is_read_, true);
  }

  MailMessage parse() {
    if (message_.size() > kMaxItemBytes)
      throw UnreadableFile(place_, "too large", "the message is over the limit of 256 MB");
    // In an mbox, a message with no headers is one all the same.
    if (is_mbox_ && trim(first_line_of(message_)).empty()) message_.insert(0, "Subject:\n");
    std::string bytes(bare_message(message_));
    end_headers(bytes);
    std::optional<MailMessage> mail;
    if (!header_name(first_line_of(bytes)).empty())
      mail = parse_message(bytes, reading_.options.other_encoding().value_or("windows-1252"));
    if (!mail) throw UnreadableFile(place_, "damaged", "the message does not start with headers such as From:");
    if (mail->is_encrypted) reading_.note("of encrypted messages, only the headers are read");
    if (mail->has_unmarked_bytes && !reading_.options.encoding)
      reading_.note("messages that declare no charset and are not UTF-8 are read as " +
                    reading_.options.usual.encoding.value_or("cp1252") + "; ‹encoding› names another");
    return std::move(*mail);
  }

  [[nodiscard]] std::string text_of(const MailMessage& mail, MailKind kind) const {
    std::string own;
    std::string enclosed;
    for (const MailPart& part : mail.parts) {
      (part.is_enclosed ? enclosed : own)
          .append(part.is_html ? mail_html_text(part.text, kind, place_) : part.text)
          .append("\n\n");
    }
    std::string text = own_words(own, kind);
    // With no words of its own and no Re:, it can only pass something on.
    if (text.empty() && read_subject(mail.subject).kind != MailKind::kReply) text = own_words(own, MailKind::kForward);
    return std::string(trim(text + "\n\n" + own_words(enclosed, MailKind::kForward)));
  }

  Row row_of_message() {
    MailMessage mail = parse();
    Subject subject = read_subject(mail.subject);
    if (subject.kind == MailKind::kNew && mail.answers_another) subject.kind = MailKind::kReply;
    Row row{place_};
    add_cell(row, "id", is_mbox_ ? mail.id : file_.path);
    add_cell(row, "title", std::string(subject.bare));
    row.cells.push_back(prose_cell("body", text_of(mail, subject.kind), reading_.options));
    add_cell(row, "subject", mail.subject);
    add_cell(row, "sender", std::move(mail.sender));
    add_cell(row, "address", std::move(mail.address));
    add_cell(row, "to", std::move(mail.recipients));
    add_cell(row, "date", mail.date.empty() ? envelope_date(printable(envelope_)) : mail.date);
    add_cell(row, "attachments", std::move(mail.attachments));
    add_cell(row, "folder", folder());
    return row;
  }

  /// An mbox is a folder itself, and a Maildir's cur and new are one.
  [[nodiscard]] std::string folder() const {
    if (is_mbox_) return is_alone_ ? "" : file_.path;
    std::filesystem::path folder = std::filesystem::path(file_.path).parent_path();
    return folder.filename() == "cur" || folder.filename() == "new" ? folder.parent_path() : folder;
  }

  const Source& file_;
  Reading& reading_;
  ByteReader bytes_;
  bool is_alone_;
  bool is_mbox_ = false;
  bool has_dates_ = false;  // in its envelopes
  bool is_read_ = false;
  std::string_view piece_;  // what is left of it
  std::string line_;
  std::uint64_t line_number_ = 0;
  std::string next_envelope_;
  std::string envelope_;
  std::string message_;
  SourceLine place_;
};

}  // namespace

std::unique_ptr<Stream<Row>> read_mail(std::vector<Source> files, Reading& reading) {
  const bool is_alone = files.size() == 1 && reading.skipped.empty();
  return read_files_in_turn(std::move(files), reading, [&reading, is_alone](const Source& file) {
    return std::make_unique<MailRows>(file, reading, is_alone);
  });
}

bool is_mail(const FileStart& start) {
  if (start.options.format) return start.options.format == InputFormat::kMail;
  if (is_one_of(start.file.extension(), "eml emlx")) return true;
  std::string_view bytes = bare_message(start.bytes);
  const bool has_envelope = is_envelope(first_line_of(bytes));
  std::set<std::string> names;
  for (bool is_first = true; !trim(first_line_of(bytes)).empty(); is_first = false) {
    const std::string_view line = pop_line(bytes);
    if (is_first ? has_envelope : line[0] == ' ' || line[0] == '\t') continue;
    if (header_name(line).empty()) return false;
    names.insert(header_name(line));
  }
  const auto count = [&](std::string_view list) {
    return std::ranges::count_if(split(list), [&](std::string_view name) { return names.contains(std::string(name)); });
  };
  // A memo in a text file has the headers that people read, but not those that programs add.
  const auto by_programs = count("message-id received mime-version return-path content-type newsgroups");
  const auto for_people = count("subject date to organization lines");
  if (has_envelope) return count("from") + by_programs + for_people > 0;
  return count("from") > 0 && by_programs + for_people >= 2 && (by_programs > 0 || start.file.extension() != "txt");
}

}  // namespace topicsmith
