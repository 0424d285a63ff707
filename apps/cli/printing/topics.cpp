#include <map>
#include <set>

#include "printing.h"
#include "topicsmith/formats/tables/table_text.h"

namespace topicsmith::cli {
namespace {

/// Prints each topic once, under its strongest parent, the largest first.
class TreePrinter {
 public:
  TreePrinter(Console& console, TopicList list) : console_(console), topics_(std::move(list.topics)) {
    std::ranges::stable_sort(topics_, {}, [](const TopicSummary& t) { return std::pair(t.background, -t.share); });
    std::set<std::string_view> ids;
    for (const TopicSummary& topic : topics_) ids.insert(topic.id);
    for (const TopicSummary& topic : topics_) {
      const bool has_parent = !topic.parents.empty() && ids.contains(topic.parents.front());
      children_[has_parent ? topic.parents.front() : ""].push_back(&topic);
    }
  }

  void print() {
    for (const TopicSummary* topic : children_[""]) print(*topic, "", "");
  }

 private:
  void print(const TopicSummary& topic, const std::string& lead, const std::string& indent) {
    const std::vector<const TopicSummary*>& children = children_[topic.id];
    const std::string others =
        topic.parents.size() > 1 ? "  (also under " + join(std::span(topic.parents).subspan(1)) + ")" : "";
    const std::string name = topic.dead ? "(dead)" : printable(topic.name);
    const std::string heading =
        topic.background ? "       background: " + name
                         : fmt::format("{:4.1f}%  {}  ({})", topic.share * 100, name, count_of(topic.size, "document"));
    console_.line("{}{:<4} {}{}", lead, topic.id, heading, others + marks_text(topic.mark, topic.seen));

    const auto detail = [&](const std::string& text) {
      console_.line("{}{}{:11}{}", indent, children.empty() ? " " : "│", "", text);
    };
    const bool of_clients = !topic.spending.empty();
    if (!topic.words.empty()) detail(of_clients ? percents_text(topic.spending) : words_text(topic.words));
    for (const auto& [modality, words] : topic.modalities) {
      const std::size_t shown =
          std::min(words.size(), std::max<std::size_t>(5, topic.words.size() / 2));  // they are longer
      if (shown > 0)
        detail(printable(modality) + ": " +
               (of_clients ? percents_text(words) : words_text(std::span(words).first(shown))));
    }
    if (topic.seeds) detail(support_text(*topic.seeds));
    for (const TypicalDocument& document : topic.documents) {
      detail(fmt::format("• {}  [{}]", document.title, printable(document.id)));
    }
    for (const TopicSummary* child : children) {
      const bool last = child == children.back();
      print(*child, indent + (last ? "└─ " : "├─ "), indent + (last ? "   " : "│  "));
    }
  }

  Console& console_;
  std::vector<TopicSummary> topics_;
  std::map<std::string, std::vector<const TopicSummary*>> children_;  // by id; the roots are under none
};

void write_topics(Console& console, const TypedTable& table) {
  SpreadsheetCsv csv;
  csv.add_header(table.columns);
  table.read({0, table.rows}, [&](std::span<const TableCell> cells) { csv.add_row(cells); });
  console.write(csv.text);
}

}  // namespace

void print_topics(Console& console, const TopicList& list) {
  if (console.has("--csv")) {
    write_topics(console, topic_table(list));
  } else {
    TreePrinter(console, list).print();
  }
  const LevelSummary& finest = list.levels.back();
  if (finest.documents == 0) return;
  std::string note = fmt::format("Without a topic: {} ({:.1f}%).", count_of(finest.without_topic, "document"),
                                 100 * ratio(finest.without_topic, finest.documents));
  if (finest.background > 0)
    note += fmt::format(" The shares leave out the background, which is {:.0f}% of the text.", 100 * finest.background);
  console.note(note);
}

}  // namespace topicsmith::cli
