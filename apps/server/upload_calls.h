#pragma once

#include "topicsmith/workspace/calls/service.h"
#include "uploads.h"

// The routes under /uploads, as JSON in and out.
namespace topicsmith::server {

std::string list_uploads(const Uploads& uploads);
/// Those that `names` lists, or else all.
void discard_uploads(Uploads& uploads, const std::string& arguments);

/// `preview`, `build` or `import`, whose options name uploads and no other files. The last two delete those that they
/// have read, if they succeed.
std::string call_on_uploads(Service& service, Uploads& uploads, Front front, const std::string& operation,
                            const std::string& arguments, const Context& context);

/// Its messages name files as the user knows them.
Response without_upload_folder(Response response, const Uploads& uploads);

}  // namespace topicsmith::server
