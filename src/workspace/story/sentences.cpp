// A step's options are gone after an erasure, and were never kept for a call from C++. Its sentence then says less.
#include <fmt/core.h>

#include "topicsmith/base/strings.h"
#include "topicsmith/store/json_struct.h"
#include "topicsmith/workspace/methods/wording.h"
#include "topicsmith/workspace/story/narrator.h"

namespace topicsmith {
namespace {

constexpr std::size_t kMostInSentence = 3;

std::string in_curly_quotes(const std::string& text) { return "“" + text + "”"; }

std::string option_text(const Json& value) { return value.is_string() ? value.get<std::string>() : value.dump(); }

std::string quoted_words(const Json& words) {
  if (words.size() > kMostInSentence) return count_of(words.size(), "word");
  std::vector<std::string> texts;
  for (const Json& word : words) texts.push_back(in_curly_quotes(option_text(word)));
  return texts.empty() ? "words" : listed(texts);
}

}  // namespace

std::string Narrator::named_topics(std::size_t step, const Json& ids) const {
  if (ids.size() > kMostInSentence) return count_of(ids.size(), "topic");
  std::vector<std::string> names;
  for (const Json& id : ids) names.push_back(in_curly_quotes(topic_name(lineage.parent(step), option_text(id))));
  return names.empty() ? "a topic" : listed(names);
}

std::string Narrator::documents_sentence(std::size_t step, const Json& given) const {
  const HistoryStep& own = lineage.step(step);
  const std::optional<std::size_t> parent = lineage.parent(step);
  const std::uint64_t before = parent ? lineage.step(*parent).documents : 0;
  std::string text = "Updated the documents";
  if (before == 0 || given.value("force", Json()) == true) {
    text = "Read " + count_of(own.documents, "document");
  } else if (own.documents > before) {
    text = "Added " + count_of(own.documents - before, "document");
  }
  if (!lineage.makes_model(step)) return text;
  return text + (own.command == "build" ? " and found " : " and loaded ") + topic_counts_in_words(own.topics);
}

std::string Narrator::mark_sentence(std::size_t step, const Json& given) const {
  std::string topics = named_topics(step, given.value("topics", Json()));
  const auto subject = [&] { return std::exchange(topics, given.value("topics", Json()).size() > 1 ? "them" : "it"); };
  std::vector<std::string> done;
  if (given.contains("verdict")) {
    const std::string verdict = option_text(given["verdict"]);
    done.push_back(verdict == "none" ? "cleared the verdict on " + subject() : "marked " + subject() + " " + verdict);
  }
  if (given.contains("name")) {
    const std::string name = option_text(given["name"]);
    done.push_back(name.empty() ? "took your name off " + subject()
                                : "renamed " + subject() + " to " + in_curly_quotes(name));
  }
  if (given.contains("note"))
    done.push_back((option_text(given["note"]).empty() ? "took the note off " : "wrote a note on ") + subject());
  return done.empty() ? "Marked or named a topic" : capitalized(listed(done));
}

std::string Narrator::edit_sentence(std::size_t step, const Json& given) const {
  const HistoryStep& own = lineage.step(step);
  if (own.command == "merge")
    return "Merged " + (given.contains("topics") ? named_topics(step, given["topics"]) : "some topics");
  const std::string topic = named_topics(step, given.value("topic", Json()));
  if (own.command == "split") return "Split " + topic;
  const std::string words = quoted_words(given.value("words", Json()));
  return own.command == "ban" ? "Took " + words + " out of " + topic : "Let " + words + " back into " + topic;
}

std::string Narrator::model_sentence(std::size_t step) const {
  const HistoryStep& own = lineage.step(step);
  const std::string topics = topic_counts_in_words(own.topics);
  const std::int64_t version = own.version.value_or(0);
  if (own.command == "bank")
    return lineage.makes_model(step) ? "Trained " + topics + " from the bank" : "Grew the bank to " + own.summary;
  if (own.command == "tune") return "Tuned a model of " + topics;
  if (own.command == "use")
    return versions.at(version).original == version ? "Chose a model of " + topics
                                                    : "Went back to " + in_curly_quotes(name(version));
  const Json given = lineage.options(step);
  return "Trained " + topics + (given.contains("leave_out") ? ", leaving out " + quoted_words(given["leave_out"]) : "");
}

std::string Narrator::sentence(std::size_t step) const {
  const HistoryStep& own = lineage.step(step);
  const std::string& command = own.command;
  Json given = lineage.options(step);
  if (!given.is_object()) given = Json::object();
  if (is_one_of(command, "build import")) return documents_sentence(step, given);
  if (is_one_of(command, "train tune bank use")) return model_sentence(step);
  if (is_one_of(command, "merge split ban unban")) return edit_sentence(step, given);
  if (command == "mark") return mark_sentence(step, given);
  if (command == "improve") return "Improved the topics: " + own.summary;
  if (command == "remove") return "Removed " + own.summary;
  if (command == "erase") return "Erased " + own.summary + " for good";
  if (command == "restore") return "Put everything back as it was after " + own.summary;
  if (command == "assess") return "Recorded an assessment of search";
  if (command == "rename") {
    const std::string name = read_naming(own.summary).second;
    return name.empty() ? "Took your name off a model" : "Named a model " + in_curly_quotes(name);
  }
  if (command == "assign" && !own.summary.starts_with("cleared")) {
    const std::size_t to = own.summary.find(" to ");
    if (to == std::string::npos) return "Corrected the topics of " + own.summary;
    const std::string id = own.summary.substr(to + 4);
    return fmt::format("Moved {} to {}", own.summary.substr(0, to),
                       id == "none" ? "no topic" : in_curly_quotes(topic_name(step, id)));
  }
  return capitalized(own.summary.empty() ? command : own.summary);
}

}  // namespace topicsmith
