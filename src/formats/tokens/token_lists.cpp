#include "topicsmith/formats/tokens/token_lists.h"

#include "topicsmith/base/strings.h"
#include "topicsmith/formats/tokens/token_text.h"

namespace topicsmith {
namespace {

class ListedRecords : public Stream<Record> {
 public:
  explicit ListedRecords(const TokenLists& lists) : lists_(lists) {}

  std::optional<Record> next() override {
    return next_ < lists_.size ? std::optional(lists_.record(next_++)) : std::nullopt;
  }

 private:
  const TokenLists& lists_;
  std::size_t next_ = 0;
};

}  // namespace

std::unique_ptr<Stream<Record>> read_token_lists(const TokenLists& lists) {
  return std::make_unique<ListedRecords>(lists);
}

void tokenize(Record& record, const Tokenizer& tokenizer) {
  constexpr std::size_t kReach = 200;  // bytes; further on, the same letters are more likely another word
  const std::string lower = ascii_lower(record.text);
  const std::uint32_t modality = record.modality_index(kTextModality);
  std::vector<GivenToken> tokens;
  std::size_t position = 0;
  for (std::string& token : tokenizer(record.text)) {
    check_token(token, record.place);
    const std::size_t gap = std::string_view(lower).substr(position, kReach + token.size()).find(ascii_lower(token));
    const auto bytes = static_cast<std::uint32_t>(gap == std::string_view::npos ? 0 : token.size());
    if (bytes > 0) position += gap;
    tokens.push_back({std::move(token), modality, 1, static_cast<std::uint32_t>(position), bytes});
    position += bytes;
  }
  for (GivenToken& tag : record.tokens) {
    tag.position = static_cast<std::uint32_t>(position);
    tokens.push_back(std::move(tag));
  }
  record.tokens = std::move(tokens);
  record.is_prose = false;
}

}  // namespace topicsmith
