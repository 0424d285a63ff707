#include "command.h"
#include "printing.h"
#include "topicsmith/base/strings.h"
#include "topicsmith/text/printable.h"
#include "topicsmith/workspace/marking.h"

namespace topicsmith::cli {
namespace {

void print_marks(Console& console, const MarkList& list) {
  for (const MarkedTopic& marked : list.marks) {
    const std::string elsewhere = marked.lookalikes.empty()
                                      ? "  (of an earlier model)"
                                      : "  (of an earlier model; like " + printable(join(marked.lookalikes)) + ")";
    console.line("{:<4} {:<4} {}{}{}", marked.mark.id, printable(marked.topic.value_or("")), printable(marked.name),
                 marks_text(marked.mark, {}), marked.topic ? "" : elsewhere);
  }
  if (list.marks.empty()) console.line("No marks.");
}

}  // namespace

void define_mark(Command command) {
  struct Arguments {
    std::string workspace;
    std::vector<std::string> words;
    MarkRequest request;
  };
  const auto arguments = std::make_shared<Arguments>();
  command.workspace(arguments->workspace);
  command.arguments("TOPIC", arguments->words,
                    "Ids of topics or of marks, and then good, bad or neutral; none takes the verdict off. With "
                    "nothing, lists the marks");
  command.option("--name", "TEXT", store(arguments->request.name), "Your own name for the topic");
  command.option("--note", "TEXT", store(arguments->request.note), "A note to keep with it");
  command.example(
      "topicsmith mark news t7 good --name Space\n  topicsmith mark news t2 t9 bad --note 'mail signatures'");
  command.run([arguments](Console& console) {
    MarkRequest& request = arguments->request;
    for (const std::string& word : arguments->words) {
      if (&word == &arguments->words.back() && is_one_of(ascii_lower(word), "good bad neutral none")) {
        request.verdict = parse_verdict(word);
      } else {
        for (const std::string_view id : split(word, ", ")) request.topics.emplace_back(id);
      }
    }
    const bool lists = arguments->words.empty() && !request.name && !request.note;
    print_report(console,
                 lists ? list_marks(arguments->workspace) : mark(arguments->workspace, request, console.context()),
                 print_marks);
  });
}

}  // namespace topicsmith::cli
