#pragma once

#include <string>
#include <vector>

namespace topicsmith {

class Workspace;

/// How a workspace's model was made. The first two hold nothing that a user wrote or a document has, so they can be
/// published. The others name files, fields and words.
struct Methods {
  std::string text;                     // a paragraph for a paper
  std::vector<std::string> references;  // the works that it cites
  std::string settings;                 // TOML, for settings.toml
  std::vector<std::string> commands;    // shell lines that repeat the run; a comment tells what they cannot
};

/// It reads no document, so it is quick on any corpus.
Methods describe_methods(const Workspace& workspace);

}  // namespace topicsmith
