#include "topicsmith/formats/records/mime.h"

#include <gmime/gmime.h>

#include <algorithm>
#include <array>
#include <memory>

#include "topicsmith/base/error.h"
#include "topicsmith/base/strings.h"
#include "topicsmith/base/system/environment.h"
#include "topicsmith/base/system/signals.h"
#include "topicsmith/formats/streams/line_reader.h"
#include "topicsmith/text/decoder.h"
#include "topicsmith/text/printable.h"

namespace topicsmith {
namespace {

void* gmime_function(const char* name) {
  if (void* found = library_function("libgmime-3.0.so.0", name)) return found;
  throw Error("reading mail needs GMime 3. Install the package libgmime-3.0-0, or gmime30 on Fedora");
}

// GMime is loaded when it is first needed: linked, it and GLib would slow the start of every command, and a wheel
// could not be imported on a system without GLib.
#define GMIME(name)                                                                           \
  ([] {                                                                                       \
    static auto* const function = reinterpret_cast<decltype(&(name))>(gmime_function(#name)); \
    return function;                                                                          \
  }())

void start_gmime() {
  [[maybe_unused]] static const bool started = [] {
    const auto init = GMIME(g_mime_init);
    keeping_pipe_signal([&] { init(); });  // it starts GPGME, which would have the process ignore that
    return true;
  }();
}

template <class Object>
auto owned(Object* object) {
  return std::unique_ptr<Object, void (*)(void*)>(object, GMIME(g_object_unref));
}

template <class Derived>
Derived* as(void* object, GType type) {
  const bool is_so = GMIME(g_type_check_instance_is_a)(static_cast<GTypeInstance*>(object), type) != 0;
  return is_so ? static_cast<Derived*>(object) : nullptr;
}

std::string copied(const char* text) { return as_valid_utf8(text == nullptr ? "" : text); }

std::string taken(char* text) {
  const std::unique_ptr<char, void (*)(void*)> owner(text, GMIME(g_free));
  return copied(text);
}

std::string parameter(GMimeObject* part, const char* name) {
  return ascii_lower(copied(GMIME(g_mime_object_get_content_type_parameter)(part, name)));
}

/// Joins the lines that format=flowed broke, of which some are broken inside a word. Quotations stay as they are.
std::string unflowed(std::string_view text, bool drops_space) {
  std::string joined;
  while (!text.empty()) {
    std::string_view line = pop_line(text);
    const bool goes_on = line.ends_with(' ') && line != "-- " && !line.starts_with('>') && !text.starts_with('>');
    if (goes_on && drops_space) line.remove_suffix(1);
    if (line.starts_with(' ')) line.remove_prefix(1);
    joined.append(line).append(goes_on ? "" : "\n");
  }
  return joined;
}

class MessageReader {
 public:
  explicit MessageReader(const std::string& usual_charset) : usual_charset_(usual_charset) {}

  MailMessage read(GMimeMessage* message) {
    add_part(GMIME(g_mime_message_get_mime_part)(message), false, 0);
    auto* head = reinterpret_cast<GMimeObject*>(message);
    mail_.id = printable(copied(GMIME(g_mime_message_get_message_id)(message)));
    mail_.subject = printable(taken(GMIME(g_mime_utils_header_decode_text)(nullptr, header(head, "Subject").c_str())));
    if (const std::vector<Mailbox> from = mailboxes(header(head, "From")); !from.empty()) {
      mail_.address = from[0].address;
      mail_.sender = from[0].name.empty() ? from[0].address : from[0].name;
    } else {
      mail_.sender = name_in_archive(header(head, "From"));
    }
    for (const char* name : {"To", "Cc"}) {
      for (const Mailbox& mailbox : mailboxes(header(head, name))) mail_.recipients.push_back(mailbox.address);
    }
    if (GDateTime* date = GMIME(g_mime_message_get_date)(message))
      mail_.date = taken(GMIME(g_date_time_format)(date, "%Y-%m-%dT%H:%M:%S%:z"));
    mail_.answers_another = !header(head, "In-Reply-To").empty() || !header(head, "References").empty();
    return std::move(mail_);
  }

 private:
  struct Mailbox {
    std::string name;
    std::string address;
  };

  /// Mailman's archives write "ann at example.org (Ann Reed)", which is no address.
  static std::string name_in_archive(std::string_view from) {
    if (from.ends_with(')') && from.find('(') != std::string_view::npos) from = trim(from.substr(from.find('(')), "()");
    return printable(taken(GMIME(g_mime_utils_header_decode_text)(nullptr, std::string(from).c_str())));
  }

  /// Raw bytes in a header are as a rule in the charset of the body.
  std::string header(GMimeObject* head, const char* name) {
    GMimeHeader* found = GMIME(g_mime_header_list_get_header)(GMIME(g_mime_object_get_header_list)(head), name);
    const char* raw = found == nullptr ? nullptr : GMIME(g_mime_header_get_raw_value)(found);
    if (raw == nullptr) return "";
    std::string value(trim(is_valid_utf8(raw) ? raw : decoded(raw, body_charset_ == "utf-8" ? "" : body_charset_)));
    std::erase_if(value, [](char c) { return c == '\r' || c == '\n'; });
    return value;
  }

  static std::vector<Mailbox> mailboxes(const std::string& text) {
    std::vector<Mailbox> found;
    if (text.find('@') == std::string::npos) return found;
    const auto list = owned(GMIME(internet_address_list_parse)(nullptr, text.c_str()));
    for (int i = 0; list && i < GMIME(internet_address_list_length)(list.get()); ++i) {
      InternetAddress* item = GMIME(internet_address_list_get_address)(list.get(), i);
      if (auto* box = as<InternetAddressMailbox>(item, GMIME(internet_address_mailbox_get_type)())) {
        found.push_back({printable(trim(copied(GMIME(internet_address_get_name)(item)), " '")),
                         ascii_lower(copied(GMIME(internet_address_mailbox_get_addr)(box)))});
      }
    }
    return found;
  }

  /// GMime takes the first charset that fits, or else the one that fits best.
  std::string decoded(std::string_view bytes, const std::string& charset) {
    const bool is_unmarked = charset.empty() || is_one_of(charset, "us-ascii ascii unknown-8bit x-unknown");
    const bool is_western = is_one_of(charset, "iso-8859-1 latin1 windows-1252");
    // As in browsers, a charset stands for its usual superset. They take no UTF-16 or UTF-7 by its label, but mail
    // does.
    const std::string wider = browser_encoding(charset.starts_with("ks_c_") ? "euc-kr" : charset);
    std::array<const char*, 4> charsets{wider == "utf-8" ? charset.c_str() : wider.c_str(), charset.c_str(), "utf-8",
                                        nullptr};
    if (is_unmarked || is_western || charset == "utf-8") {
      if (is_valid_utf8(bytes) || charset == "utf-8") return copied(std::string(bytes).c_str());
      charsets[0] = is_western ? "windows-1252" : usual_charset_.c_str();
      mail_.has_unmarked_bytes = mail_.has_unmarked_bytes || is_unmarked;
    }
    const std::unique_ptr<GMimeParserOptions, void (*)(GMimeParserOptions*)> options(GMIME(g_mime_parser_options_new)(),
                                                                                     GMIME(g_mime_parser_options_free));
    GMIME(g_mime_parser_options_set_fallback_charsets)(options.get(), charsets.data());
    return taken(GMIME(g_mime_utils_decode_8bit)(options.get(), bytes.data(), bytes.size()));
  }

  void add_part(GMimeObject* object, bool is_enclosed, int depth) {
    constexpr int kMaxDepth = 100;
    if (object == nullptr || depth > kMaxDepth) return;
    const std::string type =
        ascii_lower(taken(GMIME(g_mime_content_type_get_mime_type)(GMIME(g_mime_object_get_content_type)(object))));
    if (type == "multipart/encrypted" || type.ends_with("pkcs7-mime")) {
      mail_.is_encrypted = true;
    } else if (auto* several = as<GMimeMultipart>(object, GMIME(g_mime_multipart_get_type)())) {
      add_several(several, type == "multipart/alternative", is_enclosed, depth);
    } else if (auto* enclosure = as<GMimeMessagePart>(object, GMIME(g_mime_message_part_get_type)())) {
      if (GMimeMessage* inner = GMIME(g_mime_message_part_get_message)(enclosure))
        add_part(GMIME(g_mime_message_get_mime_part)(inner), true, depth + 1);
    } else if (auto* part = as<GMimePart>(object, GMIME(g_mime_part_get_type)())) {
      const bool is_attached = GMIME(g_mime_part_is_attachment)(part) != 0;
      const std::string name = printable(copied(GMIME(g_mime_part_get_filename)(part)));
      // A type that is not valid counts as plain text.
      if (!is_attached && (header(object, "Content-Type").find('/') == std::string::npos || type == "text/plain" ||
                           type == "text/html")) {
        add_text(part, type == "text/html", is_enclosed);
      } else if (!name.empty()) {
        mail_.attachments.push_back(name);
      }
    }
  }

  void add_several(GMimeMultipart* several, bool are_alternatives, bool is_enclosed, int depth) {
    const int count = GMIME(g_mime_multipart_get_count)(several);
    const std::size_t before = mail_.parts.size();
    for (int i = 0; i < count && (!are_alternatives || mail_.parts.size() <= before); ++i) {
      // The last alternative is the richest.
      add_part(GMIME(g_mime_multipart_get_part)(several, are_alternatives ? count - 1 - i : i), is_enclosed, depth + 1);
    }
    // Where the boundary is wrong, all the text lies before the first part.
    if (const char* text = count == 0 ? GMIME(g_mime_multipart_get_prologue)(several) : nullptr)
      mail_.parts.push_back({decoded(text, ""), false, is_enclosed});
  }

  void add_text(GMimePart* part, bool is_html, bool is_enclosed) {
    GMimeDataWrapper* content = GMIME(g_mime_part_get_content)(part);
    const auto stream = owned(GMIME(g_mime_stream_mem_new)());
    if (content == nullptr || GMIME(g_mime_data_wrapper_write_to_stream)(content, stream.get()) <= 0) return;
    const GByteArray* bytes = GMIME(g_mime_stream_mem_get_byte_array)(reinterpret_cast<GMimeStreamMem*>(stream.get()));
    auto* object = reinterpret_cast<GMimeObject*>(part);
    const std::string charset = parameter(object, "charset");
    if (body_charset_.empty()) body_charset_ = charset;
    std::string text(reinterpret_cast<const char*>(bytes->data), bytes->len);
    if (!charset.starts_with("utf-16") && !charset.starts_with("utf-32")) std::erase(text, '\0');
    text = decoded(text, charset);
    std::erase(text, '\r');
    if (!is_html && parameter(object, "format") == "flowed") text = unflowed(text, parameter(object, "delsp") == "yes");
    if (!trim(text).empty()) mail_.parts.push_back({std::move(text), is_html, is_enclosed});
  }

  const std::string& usual_charset_;
  std::string body_charset_;
  MailMessage mail_;
};

}  // namespace

std::optional<MailMessage> parse_message(std::string_view bytes, const std::string& usual_charset) {
  start_gmime();
  const auto stream = owned(GMIME(g_mime_stream_mem_new_with_buffer)(bytes.data(), bytes.size()));
  const auto parser = owned(GMIME(g_mime_parser_new_with_stream)(stream.get()));
  const auto message = owned(GMIME(g_mime_parser_construct_message)(parser.get(), nullptr));
  if (!message) return std::nullopt;
  return MessageReader(usual_charset).read(message.get());
}

}  // namespace topicsmith
