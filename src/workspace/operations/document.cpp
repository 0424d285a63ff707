#include <fmt/core.h>

#include <algorithm>
#include <ranges>

#include "topicsmith/base/strings.h"
#include "topicsmith/search/document_text.h"
#include "topicsmith/workspace/calls/operation.h"

namespace topicsmith {
namespace {

Range bytes_of_part(const DocumentText& text, const TextPart& part, std::size_t length) {
  if (part.page) {
    if (part.begin || part.end) throw UsageError("give ‹page›, or ‹begin› and ‹end›, not both");
    if (const std::optional<Range> bytes = text.bytes_of_page(*part.page)) return *bytes;
    const auto first = text.page_of(text.bytes().begin);
    if (!first) throw UsageError("the document has no pages, as it is no PDF");
    throw UsageError(
        fmt::format("the document has the pages {} to {}", *first, text.page_of(text.bytes().end).value()));
  }
  const std::size_t begin = part.begin.value_or(0);
  if (begin > length) throw UsageError("‹begin› is past the text, which has " + count_of(length, "character"));
  if (part.end.value_or(length) < begin) throw UsageError("‹end› is before ‹begin›");
  return {text.byte_of(begin), text.byte_of(part.end.value_or(length))};
}

std::vector<TextPiece> pieces_by_topic(const Workspace& workspace, std::size_t number, std::size_t level_index,
                                       const DocumentText& text, Range bytes) {
  const Document document = workspace.corpus().documents[number];
  const Level& level = workspace.model().levels[level_index];
  const Dictionary& dictionary = workspace.model().dictionary;
  const std::vector<float> theta = workspace.index(level_index).theta(number);
  const std::vector<TokenId> sequence = document.sequence();
  const std::vector<Span> spans = document.spans();
  std::vector<TextPiece> pieces;
  std::size_t position = bytes.begin;
  PhiReader phi(level.phi);
  for (std::size_t i = 0; i < spans.size() && spans[i].end() <= bytes.end; ++i) {
    const Span span = spans[i];
    if (span.begin < position || span.length == 0) continue;
    const auto row = dictionary.row_of(workspace.corpus().vocabulary, sequence[i]);
    if (!row) continue;
    const std::size_t t = std::ranges::max(std::views::iota(std::size_t{0}, theta.size()), {},
                                           [&](std::size_t s) { return phi[*row][s] * theta[s]; });
    const bool is_telling = theta[t] > 0 && phi[*row][t] > 2 * dictionary.frequency(*row);
    if (level.topics[t].background || !is_telling) continue;
    pieces.push_back({std::string(text.slice({position, span.begin}))});
    pieces.push_back({std::string(text.slice({span.begin, span.end()})), level.topics[t].id});
    position = span.end();
  }
  pieces.push_back({std::string(text.slice({position, bytes.end}))});
  return pieces;
}

}  // namespace

DocumentView view_document(const Workspace& workspace, const std::string& id, std::optional<int> level_number,
                           const TextPart& part) {
  constexpr std::size_t kMostColoured = 200'000;  // bytes
  const std::optional<std::size_t> number = workspace.corpus().documents.find(id);
  if (!number) throw UsageError("no document has the id " + quote(id));
  const Document document = workspace.corpus().documents[*number];
  const std::size_t level = workspace.level_index(level_number);
  DocumentView view{id, document.title(), {}, {document.fields()}};
  if (document.date() != 0) view.date = iso_date(document.date());
  view.topics = largest_topics(workspace.indexed().weights(*number, level), workspace.model().levels[level].topics, 10);
  if (const Topic* main = workspace.indexed().main_topic(*number, level)) view.topic = main->id;
  view.corrected = workspace.assignment().is_corrected(*number);

  const DocumentText text(document);
  view.length = text.offset_of(text.bytes().end).characters;
  const Range bytes = bytes_of_part(text, part, view.length);
  view.text = text.slice(bytes);
  view.begin = text.offset_of(bytes.begin).characters;
  view.page = text.page_of(bytes.begin);
  const Range coloured{bytes.begin, text.whole(std::min(bytes.end, bytes.begin + kMostColoured))};
  view.pieces = pieces_by_topic(workspace, *number, level, text, coloured);
  view.cut = coloured.end < text.bytes().end;
  return view;
}

struct DocumentOperation {
  std::string id;
  TextPart part;
  std::optional<int> level;

  void declare(OptionTable& add) {
    add("id", id, "The document's id", {.flag = "ID", .required = true});
    add("begin", part.begin, "Start at this character, as a hit's passages count them", {.usual = "0"});
    add("end", part.end, "Stop before this character", {.usual = "the end"});
    add("page", part.page, "Only this page of a PDF", {.least = 1});
    declare_level(add, level);
  }

  [[nodiscard]] DocumentView run(const Call& call) const { return view_document(*call.workspace(), id, level, part); }
};

Operation document_operation() {
  return operation<DocumentOperation>("Show a document or a part of it, with each word's topic",
                                      "topicsmith document news a17 --begin 52000 --end 54000");
}

}  // namespace topicsmith
