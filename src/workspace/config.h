#pragma once

#include <string>
#include <string_view>

#include "topicsmith/lab/recipe.h"
#include "topicsmith/model/settings.h"

namespace topicsmith {

/// BigARTM's syntax, "0.1 SparsePhi #t1,t2 @text ?dictionary", with three additions: the word `absolute`, a sparsity
/// such as 90% in place of τ, and any key of a TOML file's regulariser as key=value.
RegularizerSpec parse_regularizer(std::string_view text);

/// Reads a TOML file whose keys are the fields of TrainSettings. A key or value that would have no effect is an error.
TrainSettings read_config(const std::string& path);

/// The same keys as a JSON object. They override those of the file, if one is named.
TrainSettings parse_settings(std::string_view json, const std::optional<std::string>& path = {});

/// A shipped recipe by its name, or a TOML file.
Recipe read_recipe(const std::string& name);

}  // namespace topicsmith
