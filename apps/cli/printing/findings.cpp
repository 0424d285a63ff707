#include <ranges>

#include "printing.h"

namespace topicsmith::cli {

void print_findings(Console& console, const Findings& findings) {
  for (const std::string& sentence : findings.summary | std::views::take(2)) console.line("{}", printable(sentence));
  for (const FindingsSection& section : findings.sections) {
    console.line("\n{}", printable(section.heading));
    for (const std::string& sentence : section.sentences) console.line("  {}", printable(sentence));
  }
}

}  // namespace topicsmith::cli
