#include "topicsmith/formats/records/quotations.h"

#include <algorithm>
#include <set>
#include <vector>

#include "topicsmith/base/strings.h"
#include "topicsmith/formats/prose/markup.h"
#include "topicsmith/formats/streams/line_reader.h"
#include "topicsmith/text/characters.h"
#include "topicsmith/text/normalizer.h"

namespace topicsmith {
namespace {

constexpr std::size_t kLongestMarker = 400;  // bytes of a line that introduces a quotation

bool has_any_of(std::string_view text, std::span<const std::string_view> phrases) {
  return std::ranges::any_of(phrases, [&](std::string_view phrase) { return text.find(phrase) != std::string::npos; });
}

struct MailLine {
  std::string_view text;  // without the marks of quotation
  bool is_quoted = false;

  [[nodiscard]] bool is_blank() const { return trim_spaces(text).empty(); }
};

std::vector<MailLine> mail_lines(std::string_view text) {
  std::vector<MailLine> lines;
  while (!text.empty()) {
    std::string_view line = pop_line(text);
    const bool is_quoted = trim(line).starts_with('>');
    if (is_quoted) line.remove_prefix(std::min(line.find_first_not_of("> \t"), line.size()));
    lines.push_back({line.substr(0, line.find_last_not_of(kWhitespace) + 1), is_quoted});
  }
  return lines;
}

bool is_rule(std::string_view line) { return line.size() >= 5 && trim(line, "-_=* ").empty(); }

/// What a line such as "-----Original Message-----" says follows; kNew for any other line.
MailKind kind_of_banner(std::string_view line) {
  static const auto forwards = split(
      "forwarded|original message follows|weitergeleitet|transféré|réexpédié|reenviado|encaminhada|inoltrato|"
      "doorgestuurd|пересылаем|пересланн|перенаправленн|переадресованн|转发|轉寄|転送",
      "|");
  static const auto replies = split(
      "original message|reply message|ursprüngliche nachricht|original-nachricht|message d'origine|message original|"
      "mensaje original|mensagem original|messaggio originale|oorspronkelijk bericht|исходное сообщение|原始邮件",
      "|");
  static const auto openings = split("begin |anfang |début |inicio |início |inizio |начало ", "|");
  line = trim(line);
  const bool is_ruled = line.starts_with("--");
  if (line.size() > kLongestMarker || (!is_ruled && (!line.ends_with(':') || split(line).size() > 6)))
    return MailKind::kNew;
  const std::string lower = unicode_lower(line);
  const auto opens = [&](std::string_view word) { return lower.starts_with(word); };
  if (has_any_of(lower, forwards) && (is_ruled || std::ranges::any_of(openings, opens))) return MailKind::kForward;
  return is_ruled && has_any_of(lower, replies) ? MailKind::kReply : MailKind::kNew;
}

/// Of a line such as "Sent: Monday", as mail programs write above a message that they copy: 1 for its sender, 2 for
/// its subject, 3 for its date, 4 for its recipients, and 0 for any other line.
int header_role(std::string_view line) {
  static const auto roles = std::to_array({
      split("from|von|de|da|van|från|od|от|от кого|від|发件人|差出人", "|"),
      split("subject|betreff|objet|sujet|asunto|assunto|oggetto|onderwerp|ämne|temat|тема|主题|件名", "|"),
      split("sent|date|gesendet|datum|envoyé|enviado|enviado el|enviada em|fecha|data|inviato|verzonden|skickat|"
            "отправлено|дата|发送时间|送信日時",
            "|"),
      split("to|cc|bcc|reply-to|importance|an|kopie|à|para|a|aan|till|do|кому|копия|важность|收件人|抄送|宛先", "|"),
  });
  const std::string_view start = line.substr(0, 40);
  const std::size_t colon = std::min(start.find(':'), start.find("："));
  if (colon == std::string_view::npos) return 0;
  const std::string label = unicode_lower(trim_spaces(trim(line.substr(0, colon), "* \t")));
  const auto* const role =
      std::ranges::find_if(roles, [&](const auto& labels) { return std::ranges::count(labels, label) > 0; });
  return role == roles.end() ? 0 : 1 + static_cast<int>(role - roles.begin());
}

/// The lines of the copied headers at the start; 0 if there are too few to be that.
std::size_t copied_headers(std::span<const MailLine> lines, bool is_announced) {
  constexpr std::size_t kLongestGap = 4;  // a list of recipients is wrapped
  std::set<int> roles;
  std::size_t end = 0;
  for (std::size_t i = 0; i < lines.size() && i < 40 && i <= end + (end == 0 ? 0 : kLongestGap); ++i) {
    if (const int role = header_role(lines[i].text); role != 0) {
      roles.insert(role);
      end = i + 1;
    } else if (i > end && lines[i - 1].is_blank() && !lines[i].is_blank()) {
      break;
    }
  }
  return roles.size() >= (is_announced ? 2U : 3U) && (is_announced || roles.contains(1)) ? end : 0;
}

/// How surely a text is such as "On 1 May 2024, Ann <ann@example.org> wrote:". Its verb, its address and its time count
/// one each.
int attribution_signs(const std::string& text) {
  static const auto verbs = split(
      " wrote| writes|quoting | schrieb|a écrit|escribió|escreveu|ha scritto|schreef| skrev|napisał|kirjoitti|пишет|"
      "писал|写道|작성",
      "|");
  if (text.size() > kLongestMarker || !(text.ends_with(':') || text.ends_with("："))) return 0;
  bool has_time = false;
  for (std::size_t i = 1; i + 2 < text.size(); ++i)
    has_time = has_time || (text[i] == ':' && is_digit(text[i - 1]) && is_digit(text[i + 1]) && is_digit(text[i + 2]));
  const bool has_date = has_time || std::ranges::count_if(text, is_digit) >= 5;
  const bool has_verb = has_any_of(unicode_lower(text), verbs);
  return static_cast<int>(has_verb) + static_cast<int>(text.find('@') != std::string::npos) +
         static_cast<int>(has_verb ? has_date : has_time);
}

class OwnWords {
 public:
  OwnWords(std::string_view text, MailKind kind) : lines_(mail_lines(text)), kind_(kind) {}

  std::string run() {
    for (std::size_t i = 0; i < lines_.size();) {
      const MailLine& line = lines_[i];
      const MailKind banner = kind_of_banner(line.text);
      // Apple Mail puts the banner of a forward inside the quotation.
      if (banner == MailKind::kForward && (!line.is_quoted || kind_ == MailKind::kNew)) kind_ = MailKind::kForward;
      const bool is_wanted = !line.is_quoted || kind_ == MailKind::kForward;
      const std::size_t skipped = is_wanted ? introduction(i, banner) : 1;
      if (skipped == 0) add(line);
      i += std::max<std::size_t>(skipped, 1);
      if (!is_wanted || skipped == 0 || is_quoted_from(i)) continue;
      // A message that is introduced, but not marked line by line, runs to the end. Outlook writes a reply and a
      // forward alike, so it is dropped only from what is known to be a reply.
      if (kind_ == MailKind::kReply) break;
      kind_ = MailKind::kForward;
    }
    return std::string(trim(words_));
  }

 private:
  void add(const MailLine& line) {
    if (!line.is_blank()) {
      words_.append(line.text).append(1, '\n');
    } else if (!words_.ends_with("\n\n")) {
      words_ += '\n';
    }
  }

  [[nodiscard]] std::size_t next_filled(std::size_t i) const {
    while (i < lines_.size() && lines_[i].is_blank()) ++i;
    return i;
  }

  [[nodiscard]] bool is_quoted_from(std::size_t i) const {
    return next_filled(i) < lines_.size() && lines_[next_filled(i)].is_quoted;
  }

  /// The number of lines from `i` on that introduce an earlier message.
  [[nodiscard]] std::size_t introduction(std::size_t i, MailKind banner) const {
    if (lines_[i].is_blank()) return 0;
    if (banner != MailKind::kNew || is_rule(lines_[i].text)) {
      const std::size_t next = next_filled(i + 1);
      if (const std::size_t count = copied_headers(std::span(lines_).subspan(next), true)) return next - i + count;
      return banner == MailKind::kNew ? 0 : 1;
    }
    // A new message may be a memo or a form, with such lines of its own at the top.
    const bool is_own_head = kind_ == MailKind::kNew && trim(words_).empty();
    if (const std::size_t count = is_own_head ? 0 : copied_headers(std::span(lines_).subspan(i), false)) return count;
    return attribution(i);
  }

  /// It may be wrapped once, and then its first line has the date.
  [[nodiscard]] std::size_t attribution(std::size_t i) const {
    const auto suffices = [&](int signs, std::size_t end) {
      return signs >= (kind_ == MailKind::kNew ? 3 : 2) || (signs >= 1 && is_quoted_from(end));
    };
    if (lines_[i].text.size() > kLongestMarker) return 0;
    const std::string first(trim_spaces(lines_[i].text));
    if (suffices(attribution_signs(first), i + 1)) return 1;
    if (i + 1 == lines_.size() || lines_[i + 1].is_quoted != lines_[i].is_quoted) return 0;
    const std::string second(trim_spaces(lines_[i + 1].text.substr(0, kLongestMarker)));
    const int signs = second.empty() ? 0 : attribution_signs(first + " " + second);
    const bool is_dated = std::ranges::count_if(first, is_digit) >= 4;
    return is_dated && signs > std::max(1, attribution_signs(second)) && suffices(signs, i + 2) ? 2 : 0;
  }

  std::vector<MailLine> lines_;
  MailKind kind_;
  std::string words_;
};

// Characters for private use stand for the ends of a quotation while the HTML is read.
constexpr std::string_view kQuotationOpens = "\uE000";
constexpr std::string_view kQuotationCloses = "\uE001";

std::string mark_quotations(std::string_view html, MailKind kind) {
  constexpr std::string_view kOpening = "<blockquote";
  const std::string lower = ascii_lower(html);
  std::string marked;
  std::vector<bool> open;  // whether each is a quotation
  std::size_t done = 0;
  for (std::size_t at = lower.find('<'); at != std::string::npos; at = lower.find('<', std::max(at + 1, done))) {
    const std::string_view rest = std::string_view(lower).substr(at);
    const bool opens = rest.starts_with(kOpening);
    if (!opens && (open.empty() || !rest.starts_with("</blockquote"))) continue;
    const std::size_t end = rest.find('>');
    if (end == std::string_view::npos) break;
    const std::string_view attributes = rest.substr(0, end).substr(kOpening.size());
    if (opens) {
      open.push_back(kind != MailKind::kNew || attributes.find("cite") != std::string_view::npos ||
                     attributes.find("quote") != std::string_view::npos);
    }
    const std::string_view mark = opens ? kQuotationOpens : kQuotationCloses;
    marked.append(html.substr(done, at - done)).append("<div>").append(open.back() ? mark : "").append("</div>");
    done = at + end + 1;
    if (!opens) open.pop_back();
  }
  return marked.append(html.substr(done));
}

}  // namespace

Subject read_subject(std::string_view subject) {
  MailKind kind = MailKind::kNew;
  for (int count = 0; count < 20; ++count) {
    std::string_view rest = subject;
    if (rest.starts_with('[') && rest.find("] ") != std::string_view::npos) rest.remove_prefix(rest.find("] ") + 2);
    const std::size_t colon = std::min(rest.find(':'), rest.find("："));
    if (colon > 24) break;
    const std::string prefix = unicode_lower(trim(rest.substr(0, colon), "[]()0123456789 "));
    const bool is_reply = is_one_of(prefix, "re aw sv antw odp res r ответ отв на ha 回复 答复");
    if (!is_reply && !is_one_of(prefix, "fw fwd wg tr rv enc i doorst пересл пер 转发")) break;
    if (kind == MailKind::kNew) kind = is_reply ? MailKind::kReply : MailKind::kForward;
    subject = trim(rest.substr(colon + (rest[colon] == ':' ? 1 : 3)));
  }
  return {subject, kind};
}

std::string mail_html_text(std::string_view html, MailKind kind, const SourceLine& place) {
  const std::string whole = read_html_body(mark_quotations(html, kind), place);
  std::string text;
  int depth = 0;
  for (std::string_view rest = whole; !rest.empty();) {
    const std::string_view line = pop_line(rest);
    if (line == kQuotationOpens || line == kQuotationCloses) {
      depth += line == kQuotationOpens ? 1 : -1;
    } else {
      text.append(depth > 0 ? "> " : "").append(line).append(1, '\n');
    }
  }
  return text;
}

std::string own_words(std::string_view text, MailKind kind) { return OwnWords(text, kind).run(); }

}  // namespace topicsmith
