#include "topicsmith/workspace/editing.h"

#include <algorithm>
#include <set>

#include "topicsmith/base/strings.h"
#include "topicsmith/corpus/token_reader.h"
#include "topicsmith/curation/edits.h"
#include "topicsmith/workspace/editor.h"
#include "topicsmith/workspace/marking.h"

namespace topicsmith {
namespace {

/// A good topic that the user has replaced must not come back.
void retire(Editor& editor, const std::string& topic) {
  const Mark* own = mark_on(editor.ledger, editor.snapshot(), topic);
  for (Mark& mark : editor.ledger.marks) {
    const bool is_twin = mark.height == editor.height() && mark.looks_like(topic);
    if ((&mark == own || is_twin) && mark.verdict == Verdict::kGood) mark.verdict = Verdict::kNone;
  }
}

/// The token that is shown in this way, or else the one that the text is read as.
std::string key_of(const std::string& text, const Editor& editor, const Context& context) {
  const Vocabulary& tokens = editor.dictionary().tokens();
  for (std::size_t row = 0; row < tokens.size(); ++row) {
    if (tokens[row].form == trim(text)) return tokens[row].key;
  }
  const KnownTokens read = TokenReader(tokens, editor.corpus().description.analyzer).read({.text = text}, context);
  std::vector<std::string> keys;
  for (const TokenId row : read.sequence) keys.push_back(row == kUnknownToken ? "" : tokens[row].key);
  std::string key = join(keys, " ");
  if (std::ranges::none_of(read.counts, [&](const TokenCount& cell) { return tokens[cell.token].key == key; })) {
    throw UsageError("the model has no word, phrase or tag " + quote(text) +
                     ". Give each word as an argument of its own");
  }
  return key;
}

}  // namespace

EditReport merge(const std::filesystem::path& root, const std::vector<std::string>& topics,
                 const std::optional<std::string>& name, const Context& context) {
  if (topics.size() < 2 || std::set(topics.begin(), topics.end()).size() < topics.size())
    throw UsageError("name two or more different topics to merge");
  const std::string given_name = checked_name(name.value_or(""));
  Editor editor(root, false, context);
  Drafts parts;
  for (const std::string& id : topics) {
    const std::size_t t = editor.open_topic(id);
    parts.push_back(editor.before[t]);
  }
  Draft whole = merged(parts);
  whole.name.clear();
  whole.by_person = true;
  if (std::cmp_equal(std::ranges::count(parts, Verdict::kGood, &Draft::verdict), parts.size()))
    whole.verdict = Verdict::kGood;
  for (const Draft& part : parts) retire(editor, part.id);
  std::erase_if(editor.topics, [&](const Draft& topic) {
    return topic.id != topics.front() && std::ranges::count(topics, topic.id) > 0;
  });
  const auto place = std::ranges::find(editor.topics, topics.front(), &Topic::id);
  if (!given_name.empty())
    editor.restored[editor.ledger.add({.name = given_name}).id] =
        static_cast<std::size_t>(place - editor.topics.begin());
  *place = std::move(whole);
  return editor.finish("merge", std::nullopt);
}

EditReport split_apart(const std::filesystem::path& root, const std::string& topic, std::size_t parts,
                       const Context& context) {
  if (parts < 2 || parts > 100) throw UsageError("a topic is split into 2 to 100 parts");
  Editor editor(root, false, context);
  const std::size_t t = editor.open_topic(topic);
  retire(editor, topic);
  return editor.finish("split", split_topic(editor.level_trainer(), editor.level(), editor.corpus().vocabulary,
                                            editor.topics, t, parts));
}

EditReport ban(const std::filesystem::path& root, const std::string& topic, const std::vector<std::string>& words,
               const Context& context) {
  if (words.empty()) throw UsageError("name a word to ban");
  Editor editor(root, false, context);
  const std::size_t t = editor.open_topic(topic);
  Draft& draft = editor.topics[t];
  for (const std::string& word : words) draft.banned.push_back(key_of(word, editor, context));
  draft.name.clear();
  return editor.finish("ban", std::nullopt);
}

}  // namespace topicsmith
