#pragma once

#include <string>

#include "http.h"
#include "topicsmith/workspace/calls/service.h"

namespace topicsmith::server {

/// Whether a name such as label.xlsx is that of an operation which writes one file, and of a type of file.
bool is_download(const std::string& name);

/// Runs that operation, and answers with its file. The file is made in a private folder among the system's temporary
/// ones, which is gone before the answer starts; so a failure is an error, and never a file cut short.
Response download(Service& service, Front front, const std::string& name, const std::string& arguments,
                  const Context& context);

}  // namespace topicsmith::server
