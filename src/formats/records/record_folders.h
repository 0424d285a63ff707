#pragma once

#include <vector>

#include "topicsmith/formats/input_parts.h"

namespace topicsmith {

/// Takes the mail, references and chats out of the files of a folder or archive, where their names do not tell them:
/// a Maildir, savedrecs.txt or _chat.txt. Single messages are taken too, since they mix with other documents, and then
/// so is any mbox. Of an export of Telegram, Slack or Twitter nothing is left, as its other files are settings and
/// attachments.
std::vector<InputPart> take_record_files(std::vector<Source>& files, Reading& reading);

}  // namespace topicsmith
