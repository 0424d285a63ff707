#include "topicsmith/formats/records/chat.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

#include "topicsmith/base/strings.h"
#include "topicsmith/corpus/date.h"
#include "topicsmith/formats/records/file_rows.h"
#include "topicsmith/formats/records/whatsapp.h"
#include "topicsmith/formats/streams/file_tree.h"
#include "topicsmith/formats/streams/line_reader.h"
#include "topicsmith/formats/tables/dates.h"
#include "topicsmith/formats/tables/json_rows.h"
#include "topicsmith/formats/workspace_files.h"

namespace topicsmith {
namespace {

enum class ChatApp : std::uint8_t { kWhatsApp, kTelegramChat, kTelegramAccount, kSlack, kTwitter };

/// The string that first follows the key.
std::string_view string_after(std::string_view json, std::string_view key) {
  const std::size_t at = json.find(fmt::format("\"{}\":", key));
  if (at == std::string_view::npos) return "";
  const std::string_view rest = trim(json.substr(at + key.size() + 3, 200));
  return rest.starts_with('"') ? rest.substr(1, rest.find('"', 1) - 1) : "";
}

std::optional<ChatApp> chat_app(std::string_view start) {
  start = trim(start.substr(0, 65536));
  if (start.starts_with("window.YTD.") && start.find("\"full_text\"") != std::string_view::npos)
    return ChatApp::kTwitter;
  if (start.starts_with('{')) {
    if (trim(start.substr(1, 100)).starts_with("\"about\"") && start.find("\"list\":") != std::string_view::npos &&
        string_after(start, "about").find("Telegram") != std::string_view::npos) {
      return ChatApp::kTelegramAccount;
    }
    const std::size_t messages = start.substr(0, 2000).find("\"messages\":");
    const bool is_telegram =
        messages != std::string_view::npos &&
        is_one_of(string_after(start.substr(0, messages), "type"),
                  "personal_chat bot_chat saved_messages private_group private_supergroup public_supergroup "
                  "private_channel public_channel");
    return is_telegram ? std::optional(ChatApp::kTelegramChat) : std::nullopt;
  }
  if (const std::string_view time = string_after(start, "ts"); start.starts_with('[') && time.size() == 17 &&
                                                               time[10] == '.' &&
                                                               start.find("\"message\"") != std::string_view::npos) {
    return ChatApp::kSlack;
  }
  return is_whatsapp(start) ? std::optional(ChatApp::kWhatsApp) : std::nullopt;
}

/// Slack and Twitter escape these three alone.
std::string unescape_brackets(std::string_view text) {
  std::string plain;
  while (!text.empty()) {
    const auto take = [&](std::string_view entity, char sign) {
      if (!text.starts_with(entity)) return false;
      plain += sign;
      text.remove_prefix(entity.size());
      return true;
    };
    if (!take("&amp;", '&') && !take("&lt;", '<') && !take("&gt;", '>')) take(text.substr(0, 1), text[0]);
  }
  return plain;
}

using SlackNames = std::map<std::string, std::string, std::less<>>;  // by the user's id

/// What Slack shows for <@U1>, <#C1|general>, <!here> or <https://example.org|a link>.
std::string slack_link(std::string_view link, const SlackNames& names) {
  const std::size_t bar = link.find('|');
  if (bar != std::string_view::npos) return (link.starts_with('#') ? "#" : "") + std::string(link.substr(bar + 1));
  if (link.find_first_of("@#!") != 0) return std::string(link);
  const auto user = names.find(link.substr(1));
  return user == names.end() ? "" : "@" + user->second;
}

/// The size of an emoji's name such as :smile: at the start; 0 if there is none.
std::size_t emoji_size(std::string_view text) {
  const std::size_t end = text.substr(0, 60).find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_+-", 1);
  const bool is_emoji = text.starts_with(':') && end != std::string_view::npos && end > 1 && text[end] == ':';
  return is_emoji && !parse_count(text.substr(1, end - 1)) ? end + 1 : 0;
}

std::string slack_text(std::string_view text, const SlackNames& names) {
  std::string shown;
  while (!text.empty()) {
    const std::size_t link_end = text.starts_with('<') ? text.substr(0, 4096).find('>') : std::string_view::npos;
    std::size_t size = text.starts_with(':') && !shown.ends_with(':') ? emoji_size(text) : 0;
    if (link_end != std::string_view::npos) {
      shown += slack_link(text.substr(1, link_end - 1), names);
      size = link_end + 1;
    } else if (size == 0) {
      shown += text[size++];
    }
    text.remove_prefix(size);
  }
  return unescape_brackets(trim(shown));
}

std::string first_value(const Row& row, std::string_view names) {
  for (const std::string_view name : split(names)) {
    if (std::string value = row.value(name); !value.empty()) return value;
  }
  return "";
}

/// What the files of one import share.
struct Chats {
  Reading& reading;
  bool are_several = false;
  SlackNames slack_names;
  std::uint64_t left_out = 0;
};

class ChatRows : public Stream<Row> {
 public:
  ChatRows(const Source& file, Chats& chats, bool is_last) : file_(file), chats_(chats), is_last_(is_last) {
    Reading own = chats.reading.aside();
    const LineReader start(file, own);
    const std::optional<ChatApp> app = chat_app(start.head());
    if (!app && trim(start.head(), "[] \t\r\n").empty()) return;
    if (!app) {
      throw InputError({file.name}, "it does not start as an export of WhatsApp, Telegram, Slack or Twitter does");
    }
    app_ = *app;
    if (app_ == ChatApp::kWhatsApp) {
      rows_ = read_whatsapp(file, chats.reading);
    } else if (app_ == ChatApp::kTelegramChat || app_ == ChatApp::kTelegramAccount) {
      rows_ = read_json_rows_at(file, chats.reading,
                                app_ == ChatApp::kTelegramChat ? "messages" : "chats.list.messages", "chat");
    } else {
      const bool is_wrapped = app_ == ChatApp::kTwitter && start.head().find("\"tweet\"") < 200;
      rows_ = read_json_rows_at(file, chats.reading, is_wrapped ? "tweet" : "");
    }
  }

  std::optional<Row> next() override {
    while (std::optional<Row> row = rows_ ? rows_->next() : std::nullopt) {
      if (adapt(*row)) return row;
      ++chats_.left_out;
    }
    if (is_last_ && chats_.left_out > 0) {
      chats_.reading.note(fmt::format("left out: {} with no text from a person, such as 'Media omitted' or a join",
                                      count_of(chats_.left_out, "message")));
    }
    return std::nullopt;
  }

 private:
  /// Whether the message is wanted.
  bool adapt(Row& row) const {
    if (app_ == ChatApp::kTwitter) {
      adapt_tweet(row);
      return true;
    }
    if (app_ == ChatApp::kSlack) {
      row = slack_row(row);
    } else if (app_ != ChatApp::kWhatsApp) {
      adapt_telegram(row);
    } else if (chats_.are_several) {
      add_cell(row, "chat", std::filesystem::path(file_.path).replace_extension());
    }
    return !trim(row.value("text")).empty();
  }

  void adapt_tweet(Row& row) const {
    const auto text = std::ranges::find(row.cells, "full_text", &Cell::name);
    if (text != row.cells.end())
      *text = prose_cell("full_text", unescape_brackets(row.value("full_text")), chats_.reading.options);
    add_cell(row, "date", row.value("created_at"));
  }

  /// Each chat numbers its own messages.
  void adapt_telegram(Row& row) const {
    const bool is_service = row.value("type") == "service";
    const std::string id = row.value("chat") + "/" + row.value("id");
    const bool needs_chat = chats_.are_several || app_ == ChatApp::kTelegramAccount;
    std::erase_if(row.cells, [&](const Cell& cell) {
      return cell.name == "text_entities" || (is_service && cell.name == "text") || (needs_chat && cell.name == "id");
    });
    if (needs_chat) add_cell(row, "id", id);
    add_cell(row, "sender", first_value(row, "from from_id"));
  }

  [[nodiscard]] Row slack_row(Row& message) const {
    Row row{message.place};
    const std::string subtype = message.value("subtype");
    if (!subtype.empty() && !is_one_of(subtype, "thread_broadcast reply_broadcast me_message file_share bot_message"))
      return row;
    add_nested_cell(message, "user_profile.real_name");
    const auto user = chats_.slack_names.find(message.value("user"));
    const std::string channel =
        as_utf8(path_for_ids(file_.on_disk ? file_.name : file_.path).parent_path().filename().native());
    const double seconds = parse_number(message.value("ts")).value_or(0);
    add_cell(row, "id", (channel.empty() ? "" : channel + "/") + message.value("ts"));
    add_cell(row, "text", slack_text(message.value("text"), chats_.slack_names));
    add_cell(
        row, "sender",
        user == chats_.slack_names.end() ? first_value(message, "user_profile.real_name username user") : user->second);
    if (seconds > 0 && seconds < 1e10)
      add_cell(row, "date", iso_date(date_of_day(static_cast<int>(seconds / kDaySeconds))));
    add_cell(row, "chat", channel);
    add_cell(row, "thread", message.value("thread_ts"));
    return row;
  }

  const Source& file_;
  Chats& chats_;
  bool is_last_;
  ChatApp app_ = ChatApp::kWhatsApp;
  std::unique_ptr<Stream<Row>> rows_;  // none for an empty file
};

void add_slack_names(const Source& file, Chats& chats) {
  const auto users = read_json_rows_at(file, chats.reading, "");
  while (std::optional<Row> user = users->next()) {
    add_nested_cell(*user, "profile.real_name");
    chats.slack_names[user->value("id")] = first_value(*user, "real_name profile.real_name name id");
  }
}

}  // namespace

std::unique_ptr<Stream<Row>> read_chats(std::vector<Source> files, Reading& reading) {
  const auto chats = std::make_shared<Chats>(Chats{reading});
  const auto lists_users = [](const Source& file) { return file.file_name() == "users.json"; };
  for (const Source& file : files) {
    if (lists_users(file)) add_slack_names(file, *chats);
  }
  std::erase_if(files, lists_users);
  chats->are_several = files.size() > 1;
  const OpenRows open = [chats, left = files.size()](const Source& file) mutable {
    return std::make_unique<ChatRows>(file, *chats, --left == 0);
  };
  return read_files_in_turn(std::move(files), reading, open);
}

bool is_chat(const FileStart& start) {
  const std::optional<ChatApp> app = chat_app(start.trimmed);
  // With ‹records›, the user reads the JSON as it stands.
  return app && (app == ChatApp::kWhatsApp || !start.options.records);
}

}  // namespace topicsmith
