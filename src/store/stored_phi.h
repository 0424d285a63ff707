#pragma once

#include <filesystem>

#include "topicsmith/model/model.h"

namespace topicsmith {

void save_phi(const Phi& phi, const std::filesystem::path& folder, std::size_t level, const Context& context);

/// Mapped from the files.
Phi load_phi(const std::filesystem::path& folder, std::size_t level, const Dictionary& dictionary, std::size_t topics);

}  // namespace topicsmith
