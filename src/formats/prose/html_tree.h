#pragma once

#include <memory>
#include <string>

#include "topicsmith/base/error.h"

struct GumboInternalNode;

namespace topicsmith {

/// A page as Gumbo parses it, by the rules of HTML5. Gumbo takes quadratic time or memory on some pages and fails an
/// assertion on others; each of those is an UnreadableFile here.
class HtmlTree {
 public:
  HtmlTree(std::string html, const SourceLine& place);
  HtmlTree(const HtmlTree&) = delete;
  HtmlTree& operator=(const HtmlTree&) = delete;
  ~HtmlTree();

  /// The <html> element.
  [[nodiscard]] const GumboInternalNode& root() const { return *root_; }

  struct Parse;

 private:
  std::string html_;  // the nodes point into it
  std::unique_ptr<Parse> parse_;
  const GumboInternalNode* root_;
};

}  // namespace topicsmith
