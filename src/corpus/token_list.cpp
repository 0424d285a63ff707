#include "topicsmith/corpus/token_list.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include "topicsmith/base/number_codes.h"

namespace topicsmith {
namespace {

std::filesystem::path packed_path(const std::filesystem::path& path) { return with_ending(path, ".bits"); }

void pack_row(std::span<const std::uint32_t> tokens, std::string& bytes) {
  put_packed(tokens.size(), [&](std::size_t i) { return tokens[i]; }, bytes);
}

void unpack_row(CodeReader& bytes, std::span<std::uint32_t> tokens) {
  bytes.packed(tokens.size(), [tokens](std::size_t i, std::uint32_t token) { tokens[i] = token; });
}

// A span that starts before the last one ends has a gap that wraps around, and so does the sum that restores it.
void pack_row(std::span<const Span> spans, std::string& bytes) {
  const auto gap = [&](std::size_t i) { return static_cast<std::uint32_t>(spans[i + 1].begin - spans[i].end()); };
  put_number(spans[0].begin, bytes);
  put_packed(spans.size(), [&](std::size_t i) { return spans[i].length; }, bytes);
  put_packed(spans.size() - 1, gap, bytes);
}

void unpack_row(CodeReader& bytes, std::span<Span> spans) {
  std::uint32_t begin = spans[0].begin = static_cast<std::uint32_t>(bytes.number());
  bytes.packed(spans.size(), [spans](std::size_t i, std::uint32_t length) { spans[i].length = length; });
  bytes.packed(spans.size() - 1, [&begin, spans](std::size_t i, std::uint32_t gap) {
    spans[i + 1].begin = begin += spans[i].length + gap;
  });
}

void pack_row(std::span<const TokenCount> cells, std::string& bytes) {
  const bool are_whole = std::ranges::all_of(cells, [](TokenCount cell) {
    return cell.count >= 1 && cell.count < 0x1p24F && cell.count == static_cast<float>(static_cast<int>(cell.count));
  });
  const auto code = [&](std::size_t i) {
    return are_whole ? static_cast<std::uint32_t>(cells[i].count) - 1 : std::bit_cast<std::uint32_t>(cells[i].count);
  };
  put_number(are_whole ? 1 : 0, bytes);
  put_packed(cells.size(), [&](std::size_t i) { return cells[i].token; }, bytes);
  put_packed(cells.size(), code, bytes);
}

void unpack_row(CodeReader& bytes, std::span<TokenCount> cells) {
  const bool are_whole = bytes.number() == 1;
  bytes.packed(cells.size(), [cells](std::size_t i, std::uint32_t token) { cells[i].token = token; });
  bytes.packed(cells.size(), [cells, are_whole](std::size_t i, std::uint32_t code) {
    cells[i].count = are_whole ? static_cast<float>(code + 1) : std::bit_cast<float>(code);
  });
}

}  // namespace

template <class T>
TokenListWriter<T>::TokenListWriter(const std::filesystem::path& path) : rows_(packed_path(path)) {}

template <class T>
void TokenListWriter<T>::add(std::span<const T> row) {
  bytes_.clear();
  if (!row.empty()) {
    put_number(row.size(), bytes_);
    pack_row(row, bytes_);
  }
  rows_.add(bytes_);
}

template <class T>
TokenList<T>::TokenList(const std::filesystem::path& path)
    : is_plain_(std::filesystem::exists(path)),
      bytes_(is_plain_ ? path : packed_path(path)),
      ends_(ends_path(is_plain_ ? path : packed_path(path))) {}

template <class T>
bool TokenList<T>::is_at(const std::filesystem::path& path) {
  return std::filesystem::exists(path) || std::filesystem::exists(packed_path(path));
}

template <class T>
std::string_view TokenList<T>::bytes_of(std::size_t row) const {
  const std::size_t unit = is_plain_ ? sizeof(T) : 1;
  const std::uint64_t begin = row == 0 ? 0 : ends_[row - 1];
  return as_text(bytes_.peek(unit * begin, unit * (ends_[row] - begin)));
}

template <class T>
std::size_t TokenList<T>::length(std::size_t row) const {
  if (is_plain_) return ends_[row] - (row == 0 ? 0 : ends_[row - 1]);
  CodeReader bytes(bytes_of(row));
  return bytes.empty() ? 0 : bytes.number();
}

template <class T>
void TokenList<T>::append_to(std::size_t row, std::vector<T>& values) const {
  const std::string_view stored = bytes_of(row);
  if (stored.empty()) return;
  CodeReader bytes(stored);
  const std::size_t first = values.size();
  values.resize(first + (is_plain_ ? stored.size() / sizeof(T) : bytes.number()));
  if (is_plain_) {
    std::memcpy(&values[first], stored.data(), stored.size());
  } else {
    unpack_row(bytes, std::span(values).subspan(first));
  }
}

template <class T>
void TokenList<T>::prefetch(std::size_t row) const {
  const std::size_t unit = is_plain_ ? sizeof(T) : 1;
  const std::uint64_t begin = row == 0 ? 0 : unit * ends_[row - 1];
  const std::uint64_t end = std::min({unit * ends_[row], begin + 1024, bytes_.size()});
  const char* bytes = bytes_.slice(0, 0).data();  // unchecked, as nothing is read
  for (std::uint64_t at = begin; at < end; at += 64) __builtin_prefetch(bytes + at);
}

template <class T>
void TokenList<T>::release() const {
  bytes_.release();
  ends_.release();
}

template class TokenListWriter<std::uint32_t>;
template class TokenListWriter<Span>;
template class TokenListWriter<TokenCount>;
template class TokenList<std::uint32_t>;
template class TokenList<Span>;
template class TokenList<TokenCount>;

}  // namespace topicsmith
