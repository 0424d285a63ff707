#pragma once

#include <memory>
#include <vector>

#include "topicsmith/formats/file_start.h"
#include "topicsmith/formats/tables/row.h"

// The exports of WhatsApp, Telegram, Slack and Twitter.
namespace topicsmith {

/// A row for each message that has text of its sender's own. Slack's users.json may be among the files.
std::unique_ptr<Stream<Row>> read_chats(std::vector<Source> files, Reading& reading);

bool is_chat(const FileStart& start);

}  // namespace topicsmith
