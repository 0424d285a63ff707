#include "printing.h"

namespace topicsmith::cli {
namespace {

const char* doubt_text(bool is_sure) { return is_sure ? "" : " [may be chance]"; }

void show_group(Console& console, const NewGroup& group, const std::optional<std::string>& since) {
  console.line(
      "  {} {}{}: {}{}", group.id, printable(group.name), doubt_text(group.is_sure),
      count_of(group.documents.size(), "document"),
      group.topic ? printable(fmt::format(", now mostly in {} {}", *group.topic, group.topic_name.value_or(""))) : "");
  for (const GroupExample& example : group.examples) console.line("      {}  {}", printable(example.id), example.title);
  console.line("    To make it a topic: topicsmith adopt {} {}{}", workspace_word(console), group.id,
               since ? " --since " + shell_word(*since) : "");
}

void show_share_changes(Console& console, std::string_view title, std::span<const ShareChange> changes) {
  if (!changes.empty()) console.line("\n{}", title);
  for (const ShareChange& change : changes) {
    console.line("  {:5.1f}% → {:4.1f}% {:17} {:<4} {}{}", change.before * 100, change.after * 100,
                 fmt::format("({:+.1f} to {:+.1f})", change.low * 100, change.high * 100), printable(change.id),
                 printable(change.name), change.is_new ? " [a new subject]" : doubt_text(change.is_sure));
  }
}

}  // namespace

void print_changes(Console& console, const ChangeReport& report) {
  if (report.recent == 0 || report.old == 0) {
    console.line("Nothing to compare.");
    return;
  }
  console.line("{} {}, against {} before.", count_of(report.recent, "document"),
               report.since ? "since " + printable(*report.since) : "of the last append",
               count_of(report.old, "document"));
  if (!report.groups.empty()) console.line("\nNew: like each other, and unlike the earlier documents");
  for (const NewGroup& group : report.groups) show_group(console, group, report.since);
  show_share_changes(console, "Grown", report.grown);
  show_share_changes(console, "Shrunk", report.shrunk);
  if (!report.grown.empty() || !report.shrunk.empty()) {
    console.line("\nShares before and after{}, with the change's 95% interval in points.",
                 report.groups.empty() ? "" : ", without the new groups");
  } else {
    console.line("{} topic grew or shrank beyond chance.", report.groups.empty() ? "No group is new, and no" : "\nNo");
  }
}

void print_adoption(Console& console, const AdoptReport& report) {
  for (const AdoptedTopic& topic : report.topics) {
    console.line("{} is now {} {}{}", topic.group.empty() ? "The group" : topic.group, topic.id, printable(topic.name),
                 topic.parent ? ", under " + printable(*topic.parent) : "");
    console.line("  {}", printable(join(topic.words)));
    console.line("  It is the main topic of {} of the group's {}, and of {}.", topic.held,
                 count_of(topic.documents, "document"), count_of(topic.size - topic.held, "other"));
  }
  console.line("The other topics are as they were. {} of {} changed their main topic.", report.moved,
               count_of(report.old, report.topics.front().group.empty() ? "other document" : "old document"));
  console.line("Model {} is current. `undo` takes this back.", report.version);
}

}  // namespace topicsmith::cli
