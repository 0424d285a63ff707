#pragma once

#include <vector>

#include "topicsmith/formats/streams/source.h"

namespace topicsmith {

/// Whether a file that starts so is a zip or tar archive.
bool is_archive(std::string_view start);

/// Whether a file or folder of that name is the system's or an editor's own.
bool is_hidden_name(std::string_view name);

/// The files under a folder, ordered by path. Hidden files and workspaces are left out; what is no plain file counts
/// as skipped.
std::vector<Source> list_folder(const std::string& folder, Reading& reading);

/// The same for an archive, whose files are unpacked into a Scratch. A folder that holds all of them is taken off
/// their paths.
std::vector<Source> list_archive(const Source& archive, Reading& reading);

/// Paths become ids, so bytes that are not UTF-8 are written as %XX, and the accents that macOS keeps apart
/// are joined to their letters.
std::string as_utf8(std::string_view name);

}  // namespace topicsmith
