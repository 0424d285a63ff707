#include "topicsmith/formats/prose/document_files.h"
#include "topicsmith/formats/tokens/token_lists.h"
#include "topicsmith/workspace/calls/operation.h"
#include "topicsmith/workspace/steps/query_vectors.h"

namespace topicsmith {

SearchResult search(const Workspace& workspace, const SearchRequest& request, const SearchSettings& settings,
                    const Context& context) {
  const Searcher searcher(workspace.indexed(), settings, context);
  return workspace.readers().with_reader(workspace.indexed(), [&](QueryReader& reader) {
    SearchRequest asked = request;
    if (asked.text) {
      for (const std::string& modality : asked.text->modalities)
        (void)workspace.corpus().vocabulary.require_modality(modality);
      if (asked.text->is_prose && !asked.text->text.empty()) workspace.corpus().description.require_plain_prose();
      reader.respell(asked, context);
      searcher.embed({&*asked.text, 1}, context);
      asked.text = workspace.as_query(std::move(*asked.text));
    }
    return searcher.search(reader, asked, context);
  });
}

struct SearchOperation {
  std::optional<std::string> text;
  std::optional<std::string> file;
  std::optional<std::string> encoding;
  bool plain = false;
  Pairs tokens;
  SearchRequest named;
  QueryVectors vectors;
  std::optional<TextVectors> vector;
  SearchSettings settings;

  void declare(OptionTable& add) {
    add("query", text, R"(The query. A short one may have "a phrase", -word, +word, OR and word*)", {.flag = "QUERY"});
    add("plain", plain, "Read the query as plain prose, with no syntax and no corrections");
    add("file", file, "A text file as the query; - is standard input", kFile);
    add("encoding", encoding, "The file's encoding, such as cp1251", {.label = "E", .usual = "utf-8"});
    add("doc", named.documents, "A document of the workspace as the query", {.label = "ID"});
    add("topic", named.topics, "A topic as the query", {.label = "ID"});
    add("tokens", tokens, "Add a tag or the like to the query", {.flag = "--with", .label = "MODALITY=TOKEN"});
    add("relevant", named.relevant, "Find more like this hit", {.label = "ID"});
    add("not_relevant", named.irrelevant, "Find fewer like this hit", {.label = "ID"});
    vectors.declare(add);
    Option& numbers = add.add("vector", "The same, as a list of numbers", {.in_command = false},
                              [this](const Argument& given) { vector = typed_vector(given); });
    numbers.type = "number";
    numbers.is_list = true;
    declare_ranking(add, settings);
  }

  [[nodiscard]] SearchResult run(const Call& call) const {
    if (text && file) throw UsageError("give one query: a text or ‹file›");
    if (encoding && !file) throw UsageError("‹encoding› goes with ‹file›");
    if (vector && vectors.are_given(call)) throw UsageError("give ‹vector› or ‹vectors›, not both");
    const auto workspace = call.workspace();
    const std::optional<std::string> prose = file ? read_text_file(*file, encoding, call.context) : text;
    SearchRequest request = named;
    // The names of goods hold all kinds of signs.
    const bool is_plain = plain || !text || workspace->corpus().description.profiling;
    if (prose || !tokens.empty() || vector || vectors.are_given(call))
      request.set_text(prose.value_or(""), is_plain, tokens);
    if (prose && call.attachments.tokenizer) tokenize(*request.text, call.attachments.tokenizer);
    if (vector) request.text->vectors = *vector;
    if (request.text) vectors.give_to({&*request.text, 1}, call);
    return search(*workspace, request, settings, call.context);
  }
};

Operation search_operation() {
  return operation<SearchOperation>("Find the documents about a text, a file, other documents or a topic",
                                    "topicsmith search news --file query.txt --since 2024 -k 20");
}

}  // namespace topicsmith
