#include "topicsmith/formats/streams/source.h"

#include <algorithm>
#include <deque>
#include <system_error>
#include <utility>

#include "topicsmith/base/strings.h"
#include "topicsmith/base/system/file.h"
#include "topicsmith/formats/streams/parquet.h"

namespace topicsmith {
namespace {

class FileBytes : public ByteStream {
 public:
  FileBytes(const std::string& path, std::string name, Context context)
      : file_(path, std::move(name)), context_(std::move(context)) {}

  [[nodiscard]] const std::string& name() const { return file_.name(); }

  std::optional<std::string_view> next() override {
    std::size_t size = 0;
    while (size < kPieceBytes && !ended_) {
      context_.check();
      const std::optional<std::size_t> count = file_.read_some({&buffer_[size], kPieceBytes - size});
      size += count.value_or(0);
      ended_ = count == 0U;
    }
    if (size == 0) return std::nullopt;
    return std::string_view(buffer_.get(), size);
  }

 private:
  InputFile file_;
  Context context_;
  std::unique_ptr<char[]> buffer_ = std::make_unique_for_overwrite<char[]>(kPieceBytes);  // most files are far smaller
  bool ended_ = false;
};

/// Keeps the start of a pipe, which is read once to tell its format and again for its content.
struct Pipe : FileBytes {
  using FileBytes::FileBytes;

  std::deque<std::string> start;
  std::size_t pieces_read = 0;
};

class PipeBytes : public ByteStream {
 public:
  explicit PipeBytes(std::shared_ptr<Pipe> pipe) : pipe_(std::move(pipe)) {}

  std::optional<std::string_view> next() override {
    constexpr std::size_t kKeptPieces = 32;
    if (position_ < pipe_->start.size()) return pipe_->start[position_++];
    if (position_ < pipe_->pieces_read)
      throw InputError({pipe_->name()}, "this must be read twice, so save it as a file");
    const auto piece = pipe_->next();
    if (!piece) return piece;
    if (position_ < kKeptPieces) pipe_->start.emplace_back(*piece);
    pipe_->pieces_read = ++position_;
    return piece;
  }

 private:
  std::shared_ptr<Pipe> pipe_;
  std::size_t position_ = 0;
};

class StoredBytes : public ByteStream {
 public:
  StoredBytes(std::uint64_t size, ReadAt read) : size_(size), read_(std::move(read)) {}

  std::optional<std::string_view> next() override {
    if (offset_ == size_) return std::nullopt;
    buffer_.resize(std::min<std::uint64_t>(kPieceBytes, size_ - offset_));
    read_(std::exchange(offset_, offset_ + buffer_.size()), buffer_);
    return buffer_;
  }

 private:
  std::uint64_t size_;
  ReadAt read_;
  std::uint64_t offset_ = 0;
  std::string buffer_;
};

}  // namespace

std::string Source::file_name() const {
  std::filesystem::path file = ascii_lower(path.substr(path.rfind('/') + 1));
  if (is_one_of(file.extension().native(), ".gz .zst .zstd .xz .bz2")) file.replace_extension();
  return file;
}

std::string Source::extension() const {
  return std::string(trim(std::filesystem::path(file_name()).extension().native(), "."));
}

Source file_source(const std::string& path, const Context& context) {
  std::error_code error;
  const auto status = std::filesystem::status(path, error);
  if (path != "-" && !exists(status)) {
    throw InputError({path}, status_known(status) ? "there is no such file" : error.message());
  }
  Source source{path == "-" ? "standard input" : path, std::filesystem::path(path).filename()};
  if (path != "-" && is_regular_file(status)) {
    source.size = std::filesystem::file_size(path);
    source.open = [path, quiet = context.silent()] { return std::make_unique<FileBytes>(path, path, quiet); };
    source.on_disk = true;
  } else {
    const auto pipe = std::make_shared<Pipe>(path, source.name, context.silent());
    source.open = [pipe] { return std::make_unique<PipeBytes>(pipe); };
  }
  return through_parquet_reader(std::move(source));
}

Source memory_source(std::string name, std::string bytes) {
  const auto shared = std::make_shared<const std::string>(std::move(bytes));
  const ReadAt read = [shared](std::uint64_t offset, std::span<char> to) {
    shared->copy(to.data(), to.size(), offset);
  };
  return stored_source({name, std::move(name)}, shared->size(), read);
}

Source stored_source(const Source& file, std::uint64_t size, const ReadAt& read) {
  return {file.name, file.path, size, [size, read] { return std::make_unique<StoredBytes>(size, read); }, false, read};
}

}  // namespace topicsmith
